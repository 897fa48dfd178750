import { describe, expect, test } from "vitest";
import { withDatabase } from "@/engine/session";
import { explainPair } from "@/nodes/integrate/resolve-entities/inspect";
import { Lab } from "../../../support/lab";
import { KINDS } from "../../../support/populations";
import { ADA, BRAM, CLEO, DOV, decide, resolvePopulation, resolveRows, withIds } from "./harness";

const records = withIds({ a1: ADA, a2: ADA, a3: ADA, b1: BRAM, b2: BRAM, c: CLEO, d: DOV });

describe("small tables", () => {
  test("one row is one entity, with nothing to ask", async () => {
    const { report, questions } = await resolveRows({ records: withIds({ a: ADA }) }, { questionsLeft: 5 });
    expect([report.entities, report.blocking.compared, questions]).toEqual([1, 0, []]);
  });

  test("rows with nothing but a key stay apart", async () => {
    expect((await resolveRows({ records: [{ id: "a" }, { id: "b" }] })).merged).toEqual([]);
  });

  test("copies are found, whatever their case, accents, punctuation and date form", async () => {
    const zoe = { name: "Zoë Müller", email: "zm@example.org", born: "1988-04-23" };
    const rows = withIds({
      z1: zoe,
      z2: { name: 'MULLER,\r\n"Zoe"', email: "ZM@example.org", born: "23 April 1988" },
      b: BRAM,
      c: CLEO,
    });
    expect((await resolveRows({ records: rows })).merged).toEqual(["z1 z2"]);
  });

  test.each([
    ["one column of names", (name: string) => ({ name })],
    ["one column of text", (name: string) => ({ note: `${name} wrote to us about an order of ${name.length} boxes` })],
  ])("exact copies are found in %s", async (_, cells) => {
    const rows = withIds({
      a1: cells(ADA.name),
      a2: cells(ADA.name),
      b: cells(BRAM.name),
      c: cells(CLEO.name),
      d: cells(DOV.name),
    });
    expect((await resolveRows({ records: rows })).merged).toEqual(["a1 a2"]);
  });

  test("a column called entity_id is not overwritten", async () => {
    await expect(resolveRows({ records: [{ id: "a", entity_id: "x" }] })).rejects.toThrow(
      'already have a column "entity_id"',
    );
  });
});

describe("decisions", () => {
  test("hold over whole clusters", async () => {
    const { merged, rows } = await resolveRows(
      { records },
      { decisions: [decide("a1", "b1", true), decide("a2", "a3", false)] },
    );
    expect(merged).toEqual(["a1 a2 b1 b2"]);
    const decided = (await rows("pairs")).filter((pair) => pair.decision !== null);
    expect(decided).toMatchObject([
      { left_key: "a1", right_key: "b1", decision: true, same_entity: true },
      { left_key: "a2", right_key: "a3", decision: false, same_entity: false },
    ]);
  });

  test("that contradict each other are shown, and never wins", async () => {
    const decisions = [decide("b1", "c", true), decide("c", "d", true), decide("b1", "d", false)];
    const { report, warnings, entityOf } = await resolveRows({ records }, { decisions });
    expect(entityOf.get("b1")).not.toBe(entityOf.get("d"));
    expect(report.contradictions).toMatchObject([{ records: [{ key: "c" }, { key: "d" }], against: "never" }]);
    expect(warnings).toEqual([expect.stringContaining("1 decision to match could not be honoured")]);
  });

  test("can come as a table, which an answer overrules", async () => {
    const lab = new Lab();
    const labels = await lab.table("labels", [
      { left_key: "c", right_key: "d", match: "yes" },
      { left_key: "b1", right_key: "b2", match: "No" },
      { left_key: "c", right_key: "gone", match: "no" },
    ]);
    const { merged, warnings } = await resolveRows(
      { records },
      { inputs: { labels }, decisions: [decide("b1", "b2", true)] },
      lab,
    );
    expect(merged).toEqual(["a1 a2 a3", "b1 b2", "c d"]);
    expect(warnings).toEqual([expect.stringContaining("Left out 1 labelled pair")]);
  });

  test("in a table are refused if they are unclear", async () => {
    const lab = new Lab();
    const labels = await lab.table("labels", [{ left_key: "c", right_key: "d", match: "maybe" }]);
    await expect(resolveRows({ records }, { inputs: { labels } }, lab)).rejects.toThrow('"maybe"');
  });
});

describe("settings", () => {
  test("a duplicate-free source gives one record to an entity", async () => {
    const sources = {
      crm: withIds({ a1: ADA, a2: { ...ADA, name: "Ada Quil" }, b: BRAM, c: CLEO }),
      shop: withIds({ a3: ADA, d: DOV }),
    };
    expect((await resolveRows(sources, { settings: { duplicateFree: ["crm"] } })).merged).toEqual(["a1 a3"]);
  });

  test("keys are compared only when the sources share them", async () => {
    const sources = { crm: withIds({ 1: ADA, 2: BRAM }), shop: withIds({ 1: CLEO, 3: DOV }) };
    const entities = async (sharedKey: boolean) =>
      (await resolveRows(sources, { settings: { sharedKey } })).report.entities;
    expect([await entities(false), await entities(true)]).toEqual([4, 3]);
  });

  test("rules overrule the matcher, or stand alone", async () => {
    const rows = withIds({ a1: ADA, a2: ADA, b: BRAM, c: { ...CLEO, born: BRAM.born }, d: DOV });
    const sameBirth = { when: [{ column: "born" }] };
    const sameEmail = { when: [{ column: "email" }], verdict: "apart" };
    const merged = async (settings: object) =>
      (await resolveRows({ records: rows }, { settings: { ...settings } })).merged;
    expect(await merged({ rules: [sameBirth], matcher: "rules" })).toEqual(["a1 a2", "b c"]);
    expect(await merged({ rules: [sameEmail, sameBirth] })).toEqual(["b c"]);
    await expect(merged({ matcher: "rules" })).rejects.toThrow("there are none");
  });

  test("roles and blocking can be overridden", async () => {
    const blocking = [{ keys: [{ column: "name", part: "last-word" }] }];
    const columns = [
      { column: "email", role: "ignore" },
      { column: "born", role: "code" },
    ];
    const { report } = await resolveRows({ records }, { settings: { blocking, columns } });
    expect(report.blocking).toEqual({
      rules: [{ ...blocking[0], pairs: 4 }],
      textSearch: null,
      reused: 0,
      compared: 4,
      possible: 21,
    });
    expect(report.columns).toMatchObject([{ role: "person-name" }, { role: "code", comparison: "code" }]);
    expect(report.ignored).toEqual(["id", "email"]);
  });
});

test.each(["people in households", "products in two shops"] as const)(
  "explains any two records of %s",
  async (kind) => {
    const lab = new Lab();
    const { report, table, rows } = await resolvePopulation(KINDS[kind](300), {}, lab);
    const result = { report, records: table("records"), pairs: table("pairs") };
    const explain = (pair) => withDatabase(lab.store, (session) => explainPair(session, result, pair));
    const pairs = await rows("pairs");
    const side = (row, name: string) => ({ source: row[`${name}_source`], key: row[`${name}_key`] });

    for (const link of pairs
      .toSorted((a, b) => Number(a.weight) - Number(b.weight))
      .slice(0, 3)
      .concat(pairs[0])) {
      const { prior, evidence, cells } = await explain([side(link, "right"), side(link, "left")]);
      expect(evidence.reduce((sum, { weight }) => sum + weight, prior)).toBeCloseTo(link.weight as number, 1);
      expect(cells[0]).toEqual({ column: "id", left: link.right_key, right: link.left_key });
    }
    expect((await explain([side(pairs[0], "left"), side(pairs.at(-1), "right")])).probability).toBeLessThan(0.05);
    await expect(explain([side(pairs[0], "left"), { source: "nowhere", key: "1" }])).rejects.toThrow("has no record");
  },
);
