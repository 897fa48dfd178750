import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withDatabase } from "@/engine/session";
import { cellProvenance } from "@/nodes/integrate/golden-record/inspect";
import { cellOverride, spellingQuestion, valueQuestion } from "@/nodes/integrate/golden-record/questions";
import { explainVariant } from "@/nodes/integrate/golden-record/variants";
import { Dice } from "@/scripts/example-people";
import { type Call, decision, Lab, type Row } from "../../support/lab";

/** Rows have `entity_id` and `from`, their source. */
async function fuse(
  rows: readonly Row[],
  { known, lab = new Lab(), ...call }: Call & { known?: Row[]; lab?: Lab } = {},
) {
  const records = await lab.table(
    "records",
    rows.map((row, id) => ({ id, ...row })),
    { key: "id" },
  );
  const inputs = known ? { records, known: await lab.table("known", known) } : { records };
  const result = await lab.run("golden-record", { ...call, inputs, settings: { source: "from", ...call.settings } });
  const golden = await result.rows();
  const cell = (entity: string, column = "v") =>
    withDatabase(lab.store, (session) => cellProvenance(session, result.table("provenance"), { entity, column }));
  const column = result.report.columns.find(({ name }) => name === "v");
  return { ...result, golden, cell, column, values: golden.map(({ v }) => v) };
}

/** An entity for each list, whose values come from the sources a, b, c and so on. */
const offered = (...entities: unknown[][]) =>
  entities.flatMap((values, entity_id) => values.map((v, index) => ({ entity_id, from: "abcdefgh"[index], v })));

describe("trust", () => {
  /** The right value is always 0. A source given as a string copies the source with that index. */
  function claims(sources: readonly (number | string)[], wrongValues = 20) {
    const dice = new Dice(3);
    return Array.from({ length: 400 }, () => {
      const values: number[] = [];
      for (const source of sources) {
        values.push(
          typeof source === "string" ? values[Number(source)] : dice.chance(source) ? 0 : dice.between(1, wrongValues),
        );
      }
      return values;
    });
  }
  // Shifted, so that neither order nor frequency gives the right value away.
  const disguised = (entities: number[][], range = 21) =>
    offered(...entities.map((values, entity) => values.map((value) => 10 * 2 ** ((value + entity) % range))));
  const right = (values: unknown[], range = 21) =>
    values.filter((value, entity) => value === 10 * 2 ** (entity % range)).length;
  /** How many a plain majority gets right, with ties settled by lot. */
  const byMajority = (entities: number[][]) =>
    entities.reduce((sum, values) => {
      const votes = (value: number) => values.filter((other) => other === value).length;
      const leaders = new Set(values.filter((value) => votes(value) === Math.max(...values.map(votes))));
      return sum + (leaders.has(0) ? 1 / leaders.size : 0);
    }, 0);

  test("recovers planted accuracies, and beats the majority with them", async () => {
    const planted = [0.95, 0.7, 0.5, 0.4, 0.3];
    const entities = claims(planted);
    const { values, column } = await fuse(disguised(entities));
    for (const { source, accuracy } of column.trust)
      expect(Math.abs(accuracy - planted["abcde".indexOf(source)])).toBeLessThan(0.08);
    expect(column.copying).toEqual([]);
    expect(entities.length - right(values)).toBeLessThan((entities.length - byMajority(entities)) / 2);
  });

  test.each([
    ["equally good sources", [0.7, 0.7, 0.7], 20],
    ["a choice of two values", [0.9, 0.8, 0.7, 0.7, 0.6], 1],
    ["a choice of three values", [0.75, 0.75, 0.75, 0.75, 0.75], 2],
  ])("keeps up with the majority on %s", async (_, sources, wrongValues) => {
    const entities = claims(sources, wrongValues);
    const { values } = await fuse(disguised(entities, wrongValues + 1));
    expect(right(values, wrongValues + 1)).toBeGreaterThanOrEqual(byMajority(entities) - 6);
  });

  test("finds no winner between two sources that only ever contradict each other", async () => {
    const rows = offered(...Array.from({ length: 200 }, (_, at) => [at + 0.5, -at]), [1, null, 1]);
    const { trust } = (await fuse(rows)).column;
    const accuracy = (name: string) => trust.find(({ source }) => source === name).accuracy;
    expect(accuracy("a")).toBeCloseTo(accuracy("b"), 1);
  });

  test("a tie goes to the source that does better in other columns", async () => {
    const rows = (wrong: string) =>
      [..."abc"].map((from, at) => ({
        entity_id: 1,
        from,
        city: from === wrong ? "Hull" : "York",
        v: [10, 20, null][at],
      }));
    expect([(await fuse(rows("a"))).values, (await fuse(rows("b"))).values]).toEqual([[20], [10]]);
  });

  test("discounts sources that copy", async () => {
    const entities = claims([0.85, 0.85, 0.85, 0.5, "3", "3"]);
    const { values, column } = await fuse(disguised(entities));
    expect(column.copying.map(({ sources }) => sources.toSorted().join("")).sort()).toEqual(["de", "df", "ef"]);
    expect(right(values)).toBeGreaterThan(byMajority(entities) + 20);
  });

  test("a few known rows overturn a majority that is wrong together", async () => {
    const rows = offered(...Array.from({ length: 40 }, (_, entity) => [entity + 0.5, -entity, -entity]));
    const known = [0, 1, 2, 3, 4, 5].map((entity_id) => ({ entity_id, v: entity_id + 0.5 }));
    expect((await fuse(rows)).values[30]).toBe(-30);
    expect((await fuse(rows, { known })).values[30]).toBe(30.5);
  });

  test("similar values support each other, and a short list the longer one", async () => {
    expect((await fuse(offered([100, 100.5, 101, 900]))).values).toEqual([100.5]);
    expect((await fuse(offered(["kay", "kay", "kay; orr", "kay; orr", "kay", "orr"]))).values).toEqual(["kay; orr"]);
  });

  test("placeholders never beat a value, and a word that may be one is kept when it is alone", async () => {
    const { values, cell } = await fuse(
      offered(["n/a", "null", "null", "York"], ["unknown", "unknown", "Hull"], ["N/A", " "], ["NA"]),
    );
    expect(values).toEqual(["York", "Hull", null, "NA"]);
    expect((await cell("2")).offers).toMatchObject([
      { won: false, reason: "A placeholder, not a value." },
      { won: false },
    ]);
  });
});

describe("spellings", () => {
  test.each([
    ["4 Mill St.", "4 Mill Street", ["abbreviation"]],
    ["OKAFOR, ADA", "Ada Okafor", ["order", "case"]],
    ["A. Okafor", "Ada Okafor", ["initial"]],
    ["USA", "United States of America", ["abbreviation"]],
    ["Muller", "Müller", ["accents"]],
    ["OBrien", "O'Brien", ["punctuation"]],
    ["617.555.0101", "(617) 555-0101", ["layout"]],
    ["4 Mill Street", "41 Mill Street", undefined],
    ["1.5 kg", "15 kg", undefined],
    ["-5 °C", "5 °C", undefined],
    ["12345.678", "12345678", undefined],
    ["C++", "C", ["replacement"]],
    ["a.b@example.com", "ab@example.com", undefined],
  ])("%s and %s differ by %j", (a, b, rules) => {
    expect(explainVariant(a, b)?.map(({ rule }) => rule)).toEqual(rules);
    expect(explainVariant(b, a)?.map(({ rule }) => rule)).toEqual(rules);
  });

  const streets = offered(
    ...["Mill", "Oak", "Elm"].map((name) => [
      `4 ${name} St`,
      `4 ${name} Street`,
      "9 Far Lane",
      "9 Far Lane",
      `4 ${name} St`,
    ]),
    ["1 St Anne St"],
  );
  const subject = { column: "v", rule: "abbreviation", from: "St", to: "Street" };

  test("variants vote together, and the rule is put to a person", async () => {
    const { values, questions, cell } = await fuse(streets, { questionsLeft: 1 });
    expect(questions).toMatchObject([{ subject, detail: { entities: 3 }, suggestion: { apply: true } }]);
    expect(values).toEqual(["4 Mill Street", "4 Oak Street", "4 Elm Street", "1 St Anne Street"]);
    expect((await cell("3")).offers).toMatchObject([
      { value: "1 St Anne St", reason: expect.stringContaining('"1 St Anne Street"') },
    ]);
  });

  test("a rule can be refused or reversed", async () => {
    const answered = async (answer: Row) =>
      (await fuse(streets, { decisions: [decision(spellingQuestion, subject, answer)] })).values;
    expect((await answered({ apply: false }))[3]).toBe("1 St Anne St");
    expect((await answered({ apply: true, reverse: true }))[0]).toBe("4 Mill St");
  });

  test("one Chris who is a Christopher says nothing of another", async () => {
    const pairs = Array.from({ length: 4 }, () => ["Chris", "Christopher"]);
    expect((await fuse(offered(...pairs, ["Chris"], ["Christopher"]))).values.slice(3, 5)).toEqual([
      "Christopher",
      "Chris",
    ]);
    expect((await fuse(offered(...pairs, ["Chris"]))).values.slice(3, 5)).toEqual(["Christopher", "Chris"]);
  });

  test("an initial joins one full name, not two", async () => {
    const { values, cell } = await fuse(
      offered(["John Orr", "John Orr", "J. Orr", "Orr, J.", "Jane Orr"], ["Jane Orr"], ["Jane Orr"]),
    );
    const winners = (await cell("0")).offers.filter(({ won, value }) => won && /^J\w/.test(value));
    expect(new Set(winners.map(({ value }) => value))).toEqual(new Set([values[0]]));
  });

  test("three layouts need two questions, and lead to one", async () => {
    const phones = [1, 2, 3].map((last) => [`(617) 555-010${last}`, `617-555-010${last}`, `617.555.010${last}`]);
    const { questions, values } = await fuse(offered(...phones, [null, null, "617.555.0109"]), { questionsLeft: 5 });
    expect(questions.map(({ subject }) => subject.to)).toEqual(["(999) 999-9999", "(999) 999-9999"]);
    expect(values.at(-1)).toBe("(617) 555-0109");
  });

  test("sources that count in another unit do not outvote the unit of most of the column", async () => {
    const shared = Array.from({ length: 12 }, (_, at) => [1000 * (at + 1), at + 1, at + 1]);
    const rows = offered(...shared, ...Array.from({ length: 20 }, () => [5000]));
    const { values, questions, warnings } = await fuse(rows, { questionsLeft: 5 });
    expect(values[1]).toBe(2000);
    expect(questions).toMatchObject([{ subject: { rule: "offset", from: "1,000 times smaller" } }]);
    expect(warnings).toEqual([expect.stringContaining('"b" and "c"')]);
    expect((await fuse(rows, { known: [{ entity_id: 0, v: 1 }] })).values[1]).toBe(2);
  });

  test("a mistake that a source often makes is no convention", async () => {
    const rows = Array.from({ length: 40 }, (_, at) => [`${at % 3 ? 1990 : 1991}-05-01`, "1990-05-01", "1990-05-01"]);
    const { values } = await fuse(offered(...rows, ...Array.from({ length: 60 }, () => ["1980-01-01"])));
    expect(values.slice(0, 40)).toEqual(Array(40).fill("1990-05-01"));
  });

  test("only words that sources habitually swap are offered as a rule, and they wait for approval", async () => {
    const habit = offered(
      ...Array.from({ length: 3 }, () => ["Holland", "Netherlands"]),
      [null, "Netherlands"],
      ["Holland"],
    );
    const { questions, values } = await fuse(habit, { questionsLeft: 5 });
    expect(questions).toMatchObject([{ subject: { rule: "replacement" }, suggestion: { apply: false } }]);
    expect(values.at(-1)).toBe("Holland");
    const conflict = offered(["gold", "silver"], ["silver", "gold"], ["gold", "silver"], ["silver", "gold"]);
    expect((await fuse(conflict, { questionsLeft: 5 })).questions).toEqual([]);
  });
});

describe("rules", () => {
  const rows = [
    { entity_id: 1, from: "a", v: 9, seen: "2024-01-05" },
    { entity_id: 1, from: "b", v: 9, seen: "2023-01-05" },
    { entity_id: 1, from: "c", v: 100, seen: null },
    { entity_id: 1, from: "d", v: 20, seen: "2024-06-01" },
    { entity_id: 1, from: "e", v: null, seen: "2025-01-01" },
  ];

  test.each([
    [{ take: "frequent" }, 9],
    [{ take: "recent", by: "seen" }, 20],
    [{ take: "longest" }, 100],
    [{ take: "least" }, 9],
    [{ take: "greatest" }, 100],
    [{ take: "sum" }, "138"],
    [{ take: "priority", sources: ["e", "c", "a"] }, 100],
    [{ take: "always", value: "20" }, 20],
    [{ take: "always", value: "7" }, 9],
    [{ take: "all" }, "100; 20; 9"],
  ])("%j gives %j", async (rule, expected) => {
    expect((await fuse(rows, { settings: { rules: [{ column: "v", ...rule }] } })).values).toEqual([expected]);
  });

  test("refuses to sum text, or to order by dates that it cannot read", async () => {
    const run = (rule: Row) =>
      fuse([{ entity_id: 1, from: "a", v: "x", seen: "05/03/24" }], {
        settings: { rules: [{ column: "v", ...rule }] },
      });
    await expect(run({ take: "sum" })).rejects.toThrow("cannot be summed");
    await expect(run({ take: "recent", by: "seen" })).rejects.toThrow('"05/03/24", which is not a date');
  });

  test("a group of columns comes from one record", async () => {
    const homes = [
      { entity_id: 1, from: "a", street: "4 Mill Lane", city: "York", flat: null, seen: 1 },
      { entity_id: 1, from: "b", street: null, city: "York", flat: "2B", seen: 2 },
      { entity_id: 1, from: "c", street: "9 Dock Road", city: "Hull", flat: null, seen: 3 },
    ];
    const groups = [{ columns: ["street", "city", "flat"] }];
    const rules = [{ column: "street", take: "recent", by: "seen" }];
    expect((await fuse(homes, { settings: { rules } })).golden).toMatchObject([
      { street: "9 Dock Road", city: "York", flat: "2B" },
    ]);
    const { golden, cell } = await fuse(homes, { settings: { rules, groups } });
    expect(golden).toMatchObject([{ street: "9 Dock Road", city: "Hull", flat: null }]);
    expect((await cell("1", "city")).offers.map(({ source, won }) => [source, won])).toEqual([
      ["c", true],
      ["a", false],
      ["b", false],
    ]);
  });
});

describe("values that people give", () => {
  const rows = offered([1, 1, 2], [5, 6]);

  test("a cell set by hand follows its records when the entity's id changes", async () => {
    const { records } = await (await fuse(rows)).cell("0");
    const decisions = [decision(cellOverride, { entity: "0", column: "v" }, { value: "2", records })];
    const swapped = rows.map((row) => ({ ...row, entity_id: 1 - row.entity_id }));
    const { values, cell } = await fuse(swapped, { decisions, known: [{ entity_id: 1, v: 7 }] });
    expect(values[1]).toBe(2);
    expect((await cell("1")).offers).toMatchObject([
      { source: null, value: "2", won: true, reason: "Set by hand." },
      { source: "c", won: true },
      { source: "a", won: false },
      { source: "b", won: false },
    ]);
  });

  test("a cell can be emptied, or given a value of another type; a lost entity is reported", async () => {
    const set = (entity: string, value: string | null) => decision(cellOverride, { entity, column: "v" }, { value });
    const { values, warnings } = await fuse(rows, { decisions: [set("0", null), set("1", "5.5"), set("9", "1")] });
    expect(values).toEqual([null, "5.5"]);
    expect(warnings).toEqual([expect.stringContaining('"9"'), expect.stringContaining("becomes text")]);
  });

  test("asks for as many values to be verified as the settings want", async () => {
    const call = { questionsLeft: 5, settings: { checks: 1, rules: [{ column: "id", take: "least" }] } };
    const { questions } = await fuse(rows, call);
    expect(questions).toMatchObject([{ kind: "value", subject: { entity: "1", column: "v" } }]);
    const answered = await fuse(rows, {
      ...call,
      decisions: [decision(valueQuestion, questions[0].subject, { value: "8" })],
    });
    expect([answered.values[1], answered.questions]).toEqual([8, []]);
  });
});

test("every record is accounted for, and every golden value has a winning offer", async () => {
  const lab = new Lab();
  const value = fc.constantFrom(null, "n/a", "none", "York", "YORK ", "Yorke", "Hull", "4 St", "4 Street");
  const row = fc.record({ entity_id: fc.option(fc.nat(3)), from: fc.constantFrom("a", "b", "c"), v: value });
  const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 20, size: "max" }), async (rows) => {
    const result = await fuse(rows, { lab });
    const offers = (await result.rows("provenance")).filter(({ column }) => column === "v");
    expect(result.golden).toHaveLength(new Set(rows.map(({ entity_id }, index) => entity_id ?? `${index}`)).size);
    expect(offers).toHaveLength(rows.filter(({ v }) => v !== null).length);
    for (const { entity_id, v } of result.golden.filter(({ entity_id }) => entity_id !== null)) {
      const winners = offers.filter(({ entity, won }) => won && entity === String(entity_id));
      expect(winners.some(({ value, reason }) => value === v || reason.includes(`"${v}"`))).toBe(v !== null);
    }
    expect(offers.map(({ reason }) => reason)).not.toContain(null);
  });
  await fc.assert(property, { numRuns: 8 });
});
