import fc from "fast-check";
import { expect, test } from "vitest";
import { joinsTable } from "../../support/joins-by-hand";
import { Lab } from "../../support/lab";

async function campus() {
  const lab = new Lab();
  const tables = [
    await lab.table("depts", [
      { code: "BIO", site: 1 },
      { code: "ART", site: 1 },
      { code: "LAW", site: 2 },
    ]),
    await lab.table("staff", [
      { dept: "bio ", room: 1 },
      { dept: "BIO", room: 2 },
      { dept: "BIO", room: 9 },
      { dept: "ART", room: 2 },
    ]),
    await lab.table("guests", [{ dept: "LAW", room: 7 }]),
    await lab.table(
      "rooms",
      [1, 2, 3].map((id) => ({ id, site: 1 })),
    ),
    await lab.table("sites", [{ id: 1 }, { id: 2 }]),
  ];
  const phrases = ["staff", "guests"].flatMap((table) => [`${table}.dept > depts.code`, `${table}.room > rooms.id`]);
  const joins = await joinsTable(
    lab,
    [...phrases, "depts.site > sites.id", "rooms.site > sites.id", "gone.x > rooms.id"],
    { comparison: "loose" },
  );
  const run = (settings = {}, inputs = {}) =>
    lab.run("join-paths", {
      inputs: { tables, joins, ...inputs },
      settings: { from: ["depts"], to: ["rooms"], ...settings },
    });
  return { lab, run, tables };
}

const BY_STAFF = "depts.code = staff.dept, staff.room = rooms.id";
const BY_SITE = "depts.site = sites.id, sites.id = rooms.site";

test("ranks the paths, counts what each keeps and multiplies, and chooses the best", async () => {
  const { rows, report } = await (await campus()).run();
  expect(await rows()).toMatchObject([
    { rank: 1, route: BY_STAFF, chosen: true, kept: 2, lost: 1, rows: 3, fan_out: 2 },
    { rank: 2, route: BY_SITE, chosen: false, kept: 2, lost: 1, rows: 6, fan_out: 3 },
    { rank: 3, route: expect.stringContaining("guests"), chosen: false, kept: 0, lost: 3, rows: 0 },
  ]);
  expect(report.paths[0].hops).toMatchObject([
    { table: "staff", forward: false, rows: 4, reached: 4 },
    { table: "rooms", forward: true, rows: 3, reached: 2, tableRows: 3 },
  ]);
});

test("takes its ends from links, avoids tables, keeps a person's choice, and says when there is no way", async () => {
  const { lab, run, tables } = await campus();
  const chosen = await run({ from: [], avoid: ["guests"], choose: [BY_SITE, "an old route"] }, { from: [tables[0]] });
  expect((await chosen.rows()).map(({ route, chosen }) => [route, chosen])).toEqual([
    [BY_STAFF, false],
    [BY_SITE, true],
  ]);
  expect(chosen.warnings).toEqual([expect.stringContaining('"an old route"')]);
  expect((await run({ mostJoins: 1 })).warnings).toEqual(['No path of up to 1 join leads from "depts" to "rooms".']);
  await expect(run({ to: ["halls"] })).rejects.toThrow('There is no table "halls".');
  await expect(run({ to: [] })).rejects.toThrow('Choose the tables in "to"');
  await expect(run({}, { joins: tables[0] })).rejects.toThrow('Link "find-joins"');
  const join = { table: "a", column: "x", referenced_table: "b", referenced_column: "x", other_columns: "y, z" };
  await expect(run({}, { joins: await lab.table("joins", [join]) })).rejects.toThrow("Write a list of columns");
});

test("its counts are those of making the joins, on keys of one column or two", async () => {
  const lab = new Lab();
  const value = fc.option(fc.integer({ min: 1, max: 2 }), { freq: 8 });
  const rows = fc.array(fc.record({ x: value, y: value, z: value }), { minLength: 3, maxLength: 9 });
  const joins = await lab.table("joins", [
    {
      table: "b",
      column: "x",
      referenced_table: "a",
      referenced_column: "x",
      other_columns: '["y"]',
      other_referenced_columns: '["z"]',
    },
    { table: "b", column: "z", referenced_table: "c", referenced_column: "y" },
  ]);
  const same = (one, other) => one !== null && one === other;
  await fc.assert(
    fc.asyncProperty(rows, rows, rows, async (a, b, c) => {
      const tables = await Promise.all(Object.entries({ a, b, c }).map(([name, own]) => lab.table(name, own)));
      const made = a.map(
        (first) =>
          b
            .filter((row) => same(row.x, first.x) && same(row.y, first.z))
            .flatMap((row) => c.filter((last) => same(row.z, last.y))).length,
      );
      const { report } = await lab.run("join-paths", {
        inputs: { tables, joins },
        settings: { from: ["a"], to: ["c"] },
      });
      const total = made.reduce((sum, count) => sum + count);
      expect(report.paths).toMatchObject([
        { kept: made.filter(Boolean).length, rows: total, fanOut: Math.max(...made), hops: [{}, { rows: total }] },
      ]);
    }),
    { numRuns: 4 },
  );
});

test("a join that is listed from both ends gives one path", async () => {
  const lab = new Lab();
  const tables = [await lab.table("staff", [{ id: 1 }]), await lab.table("badges", [{ id: 1 }])];
  const joins = await joinsTable(lab, ["staff.id > badges.id", "badges.id > staff.id"]);
  const settings = { from: ["staff"], to: ["badges"] };
  expect(await (await lab.run("join-paths", { inputs: { tables, joins }, settings })).rows()).toHaveLength(1);
});
