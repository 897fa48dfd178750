import { describe, expect, test } from "vitest";
import { joinsTable } from "../../support/joins-by-hand";
import { Lab, type Row } from "../../support/lab";

/** Tables as lines of text: a header, then rows. `-` is null. */
function rowsOf(text: string): Row[] {
  const [names, ...lines] = text.split("|").map((line) => line.trim().split(/ +/));
  return lines.map((cells) =>
    Object.fromEntries(names.map((name, place) => [name, cells[place] === "-" ? null : cells[place]])),
  );
}

async function world(texts: Record<string, string>, phrases: string[], ends: { from: string[]; to: string[] }) {
  const lab = new Lab();
  const tables = await Promise.all(Object.entries(texts).map(([name, text]) => lab.table(name, rowsOf(text))));
  const joins = await joinsTable(lab, phrases);
  const paths = (await lab.run("join-paths", { inputs: { tables, joins }, settings: ends })).table();
  return async (wanted: string, settings = {}, inputs = {}) => {
    const columns = wanted
      .split(" ")
      .filter(Boolean)
      .map((entry) => {
        const [column, table] = entry.split(".").reverse();
        return { table, column };
      });
    const result = await lab.run("enrich", {
      inputs: { tables, paths, joins, ...inputs },
      settings: { columns, ...settings },
    });
    const lines = async (port?: string) =>
      (await result.rows(port))
        .map((row) =>
          Object.values(row)
            .map((cell) => cell ?? "-")
            .join(" "),
        )
        .sort();
    return { ...result, lines, given: tables };
  };
}

const directories = (staff: string, phones: string) =>
  world(
    {
      depts: "dept title | bio Biology | art Art | law Law",
      rooms: "room wing | 1 east | 2 west | 3 west",
      staff,
      phones,
    },
    ["staff", "phones"].flatMap((table) => [`${table}.dept > depts.dept`, `${table}.room > rooms.room`]),
    { from: ["depts"], to: ["rooms"] },
  );

describe("two paths", () => {
  const STAFF = "dept name room email | bio Ann 1 a@x | bio Bo - b@x | bio Cy 2 c@x | art Di 3 d@x";
  const PHONES = "dept Name room phone | bio ANN 1 11 | bio Bo 2 22 | bio Cy 3 33 | bio Ed 9 55";

  test("give their outer union, merged where nothing conflicts, and lose no starting row", async () => {
    const enrich = await directories(STAFF, PHONES);
    const { lines, report, rows } = await enrich("title name email phone wing rooms.room");
    expect(await lines()).toEqual([
      "Art Di d@x - west 3",
      "Biology Ann a@x 11 east 1",
      "Biology Bo b@x 22 west 2",
      "Biology Cy - 33 west 3",
      "Biology Cy c@x - west 2",
      "Biology Ed - 55 - -",
      "Law - - - - -",
    ]);
    expect(report).toMatchObject({ merged: 2, unmatched: 1, rows: 7 });

    const [table, provenance] = [await rows("table", { withOrigin: true }), await rows("provenance")];
    const cells = table.flatMap(({ _source, _key, ...row }) =>
      Object.entries(row)
        .filter(([, value]) => value !== null)
        .map((cell) => [_key, ...cell]),
    );
    expect(provenance.map(({ row, column, value }) => [row, column, value]).sort()).toEqual(cells.sort());
    const bo = table.find(({ name }) => name === "Bo")._key;
    expect(provenance.find(({ row, column }) => row === bo && column === "wing")).toMatchObject({
      table: "rooms",
      how: "path",
      route: "depts.dept = phones.dept, phones.room = rooms.room",
    });
    expect((await enrich("title name email phone wing", { merge: false })).table().rows).toBe(9);
  });

  test("are filtered after merging, and the other rows are set aside", async () => {
    const enrich = await directories(STAFF, PHONES);
    const conditions = [
      { test: "equals", column: "wing", value: "east" },
      { test: "expression", expression: "email is not null" },
    ];
    const { lines, table } = await enrich("name email phone wing", { conditions });
    expect(await lines()).toEqual(["Ann a@x 11 east"]);
    expect([table("dropped").rows, table("provenance").rows]).toEqual([5, 4]);
    await expect(enrich("name", { conditions })).rejects.toThrow('The filter names "wing".');
  });

  test("are not merged on a guess, and keep a row that one of them gives twice", async () => {
    const enrich = await directories(
      "dept name room | bio Ann 1 | bio Bo 1 | bio Cy - | art Di 3 | art Di 3 | law Flo -",
      "dept phone room | bio 11 1 | bio 22 2 | art - 3 | law 66 2",
    );
    expect(await (await enrich("dept name phone room")).lines()).toEqual([
      "art Di - 3",
      "art Di - 3",
      "bio - 11 1",
      "bio - 22 2",
      "bio Ann - 1",
      "bio Bo - 1",
      "bio Cy - -",
      "law Flo 66 2",
    ]);
  });
});

describe("gaps", () => {
  const people = () =>
    world(
      {
        people: "id name city team | 1 Ann Oslo t | 2 Bo - t | 3 Cy - t | 4 Di - t | 5 Ed - t | 6 - Rome t | 7 Gus - -",
        teams: "team name | t Tigers",
        cards:
          "id name city | 1 Ann Oslo | 2 Bo Bern | 2 Bo Bern | 3 Cy Bonn | 3 Cy Graz | 4 Zed Riga | 5 Ed Nice | 7 Gus Kiel",
        forms: "id city | 1 oslo | 5 Lyon",
        desks: "id name size | 1 corner big | 6 window small",
      },
      ["people.team > teams.team", ...["cards", "forms", "desks"].map((table) => `${table}.id > people.id`)],
      { from: ["people"], to: ["teams"] },
    );

  test("are filled from tables beside the path, unless records, the row or another table disagree", async () => {
    const enrich = await people();
    const { lines, rows } = await enrich("id people.name cards.name city size team");
    expect(await lines()).toEqual([
      "1 Ann Oslo big t",
      "2 Bo Bern - t",
      "3 Cy - - t",
      "4 Di - - t",
      "5 Ed - - t",
      "6 - Rome small t",
      "7 Gus Kiel - -",
    ]);
    expect((await rows("provenance")).find(({ value }) => value === "Bern")).toMatchObject({
      table: "cards",
      how: "gap",
      route: "people.id = cards.id",
    });
  });

  test("with no wanted columns, all come; a name that two tables of a path have is never mixed", async () => {
    const enrich = await people();
    const { table, lines } = await enrich("");
    expect(table().columns.map(({ name }) => name)).toEqual(["id", "name", "city", "team", "teams_name"]);
    expect(await lines()).toEqual(expect.arrayContaining(["2 Bo Bern t Tigers", "6 - Rome t Tigers"]));
    await expect(enrich("name")).rejects.toThrow('"people" and "teams" are on one path, and each has a column "name".');
    const { given } = await enrich("id");
    await expect(enrich("id", {}, { tables: given.slice(0, 1) })).rejects.toThrow('needs the table "teams"');
  });
});

test("a starting row with no match does not take a namesake's value for a column of the path", async () => {
  const enrich = await world(
    {
      depts: "dept school | bio s | law s",
      staff: "dept name | bio Ann",
      schools: "school name dean | s Sciences Kim",
    },
    ["staff.dept > depts.dept", "depts.school > schools.school"],
    { from: ["depts"], to: ["staff"] },
  );
  expect(await (await enrich("dept name dean")).lines()).toEqual(["bio Ann Kim", "law - Kim"]);
});

test("refuses a path that would multiply its rows past all reason", async () => {
  const many = `site | ${Array(5000).fill("a").join(" | ")}`;
  const enrich = await world({ a: many, b: many }, ["a.site > b.site"], { from: ["a"], to: ["b"] });
  await expect(enrich("site")).rejects.toThrow("would give 25,000,000 rows");
});

test.each([["1 1 Ann 11 | 2 1 Eve 11"], ["1 1 Eve 11 | 2 1 Ann 11"]])(
  "no gap is filled if any matching record contradicts the row: %s",
  async (records) => {
    const enrich = await world(
      {
        staff: "id name room | 1 Ann 1 | 2 Bo 1",
        rooms: "room wing | 1 east",
        phones: `line id name phone | ${records} | 3 2 Bo 22`,
      },
      ["staff.room > rooms.room", "phones.id > staff.id"],
      { from: ["staff"], to: ["rooms"] },
    );
    expect(await (await enrich("name wing phone")).lines()).toEqual(["Ann east -", "Bo east 22"]);
  },
);
