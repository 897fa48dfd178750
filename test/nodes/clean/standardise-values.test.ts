import fc from "fast-check";
import { expect, test } from "vitest";
import { changeRuleQuestion } from "@/nodes/clean/review/questions";
import { clusterSpellings } from "@/nodes/clean/standardise-values/clusters";
import { clusterQuestion } from "@/nodes/clean/standardise-values/questions";
import { type Call, decision, Lab } from "../../support/lab";

const METHODS = { fingerprint: true, distance: true, sound: true, abbreviation: true };

function changes(counts: Record<string, number>, methods = METHODS) {
  const spellings = Object.entries(counts).map(([value, count]) => ({ value, count }));
  return clusterSpellings(spellings, new Map(), methods).filter(({ value, winner }) => value !== winner);
}

/** A column that is evidently full of slips, where the node is at its boldest. */
const SLOPPY = { Birmingham: 90, Birmnigham: 1, Sheffield: 80, Shefield: 2, Liverpool: 70, Liverpoool: 1, Livrpool: 1 };

test.each([
  ["New  York ", "New York", "spaces", true],
  ["NEW YORK", "New York", "case", true],
  ["St Louis", "St. Louis", "punctuation", true],
  ["Sao Paulo", "São Paulo", "accents", false],
  ["Manchseter", "Manchester", "slip", true],
  ["Peña", "Pena", "accents", false],
  ["mW", "MW", "case", false],
  ["aB3x", "Ab3X", "case", false],
  ["NewYork", "New York", "joined", false],
  ["Lee, Ann", "Ann Lee", "order", false],
  ["Colombia", "Columbia", "slip", false],
  ["Prussia", "Russia", "slip", false],
  ["Filadelfia", "Philadelphia", "sound", false],
  ["NY", "New York", "abbreviation", false],
  ["Mech. Eng.", "Mechanical Engineering", "abbreviation", false],
])("%s goes to %s by %s; sure: %s", (value, winner, likeness, sure) => {
  expect(changes({ ...SLOPPY, [value]: 1, [winner]: 50 })).toContainEqual(
    expect.objectContaining({ value, winner, likeness, sure }),
  );
});

test("a letter that always stands for the same other one parts two families of codes", () => {
  const codes = ["ami-1", "cac-2", "hf-3", "pn-4", "scip-5"];
  const counts = codes.flatMap((code) => [
    [`al_${code}`, 40],
    [`ak_${code}`, 1],
  ]);
  expect(changes(Object.fromEntries(counts)).filter(({ sure }) => sure)).toEqual([]);
});

test.each([
  ["Austria", "Australia"],
  ["Iceland", "Ireland"],
  ["Male", "Female"],
  ["Atypical", "Typical"],
  ["Type 1", "Type 2"],
  ["Type II", "Type III"],
  ["Hepatitis A", "Hepatitis B"],
  ["A+", "A-"],
  ["AB-", "AB"],
  ["C", "C++"],
  ["1.5 kg", "15 kg"],
  ["-5", "5"],
  ["(1,200.50)", "1,200.50"],
  [".NET", "NET"],
  ["1 2", "12"],
  ["<10", ">10"],
  ["$10", "€10"],
])("never clusters %s with %s", (a, b) => {
  for (const counts of [
    { [a]: 1, [b]: 500 },
    { [a]: 500, [b]: 1 },
  ])
    expect(changes({ ...SLOPPY, ...counts }).filter(({ value }) => !(value in SLOPPY))).toEqual([]);
});

test("a slip is only suggested in a column that is otherwise tidy, and not at all with the method off", () => {
  const counts = { Manchester: 50, Manchseter: 1 };
  expect(changes(counts)).toMatchObject([{ sure: false }]);
  expect(changes(counts, { ...METHODS, distance: false, sound: false })).toEqual([]);
});

test("whatever the values, no sure change alters a digit, and no winner is itself surely changed", () => {
  const value = fc
    .string({ unit: fc.constantFrom(..."aAbé .-12"), minLength: 1, maxLength: 6 })
    .filter((text) => text.trim() !== "");
  fc.assert(
    fc.property(fc.dictionary(value, fc.integer({ min: 1, max: 40 }), { maxKeys: 30, size: "max" }), (counts) => {
      const sure = changes(counts).filter((change) => change.sure);
      for (const change of sure) {
        expect(change.winner.match(/\d+/g)).toEqual(change.value.match(/\d+/g));
        expect(sure.map((other) => other.value)).not.toContain(change.winner);
      }
    }),
  );
});

async function run(cities: (string | null)[], call: Call = {}, mapping?: Record<string, unknown>[]) {
  const lab = new Lab();
  const table = await lab.table(
    "places",
    cities.map((city) => ({ city })),
  );
  const inputs = { table, ...(mapping && { mapping: await lab.table("mapping", mapping) }) };
  const result = await lab.run("standardise-values", {
    inputs,
    settings: { column: "city" },
    questionsLeft: 5,
    ...call,
  });
  return { ...result, cities: (await result.rows()).map(({ city }) => city) };
}

const CITIES = ["New York", "New York", "new york", "NY", "ny", "New Yrok", null, "Boston"];

test("makes the sure changes, asks once about the cluster, and follows the answer", async () => {
  const first = await run(CITIES);
  expect(first.cities).toEqual(["New York", "New York", "New York", "NY", "NY", "New Yrok", null, "Boston"]);
  expect(first.questions.map(({ subject }) => subject.values)).toEqual([["NY", "New York", "New Yrok", "new york"]]);

  const answer = { write: "New York City", apart: ["New Yrok"] };
  const second = await run(CITIES, { decisions: [decision(clusterQuestion, first.questions[0].subject, answer)] });
  expect(second.cities).toEqual([...Array(5).fill("New York City"), "New Yrok", null, "Boston"]);
  expect(second.questions).toEqual([]);

  const mapping = await second.rows("mapping");
  const later = await run(["NY", "NEW YORK CITY", "NEW YORK CITY", "Leeds"], {}, mapping);
  expect(later.cities).toEqual(["New York City", "New York City", "New York City", "Leeds"]);
  expect(await later.rows("mapping")).toEqual(expect.arrayContaining(mapping));
});

test("changes nothing in a clean column, and refuses a mapping that contradicts itself", async () => {
  const clean = await run(["Austria", "Australia", "Australia", "Male", "Female"]);
  expect([clean.table("changes").rows, clean.table("suggestions").rows, clean.questions.length]).toEqual([0, 0, 0]);
  const mapping = ["x", "y"].map((to) => ({ from: "a", to }));
  await expect(run(["a"], {}, mapping)).rejects.toThrow('turns "a" into both "x" and "y"');
});

test("real names near commoner ones are not taken for slips, however long the table", () => {
  const common = { Johnson: 2000, Thompson: 1500, Phillips: 1200, Matthews: 900 };
  const near = { Johnston: 150, Thomson: 90, Philips: 60, Mathews: 70 };
  const others = { Okafor: 40, Lindqvist: 55, Baptiste: 80, Nakamura: 120, Kowalski: 65, Haddad: 30 };
  const made = (counts: Record<string, number>) => changes(counts).flatMap(({ value, sure }) => (sure ? value : []));
  expect(made({ ...common, ...near, ...others })).toEqual([]);
  expect(made({ ...SLOPPY, ...common, ...near }).filter((value) => !(value in SLOPPY))).toEqual([]);
});

test("a rejected cluster stays apart when another of its spellings becomes the commonest", async () => {
  const cities = ["Boston", "BOSTON", "BOSTON"];
  const rejection = decision(changeRuleQuestion, { column: "city", rule: 'Write "Boston"' }, { apply: false });
  expect((await run(cities, { decisions: [rejection] })).cities).toEqual(cities);
});
