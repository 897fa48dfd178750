import { expect, test } from "vitest";
import { changeRuleQuestion } from "@/nodes/clean/review/questions";
import { type Call, decision, Lab } from "../../support/lab";
import { Dice } from "../../support/populations";

const ROWS = 300;

type Maker = (dice: Dice, row: number) => unknown;

const normal =
  (mean: number, spread: number): Maker =>
  (dice) =>
    Math.round(mean + spread * (Array.from({ length: 12 }, () => dice.next()).reduce((a, b) => a + b) - 6));
const skewed: Maker = (dice) => Math.round(15 * Math.exp(4 * dice.next() * dice.next()));
const day =
  (from: number, years: number): Maker =>
  (dice) =>
    new Date(Date.UTC(from, 0, 2 + Math.floor(dice.next() * 365 * years))).toISOString().slice(0, 10);
const oneOf =
  (...values: unknown[]): Maker =>
  (dice) =>
    dice.pick(values);
const digits =
  (length: number): Maker =>
  (dice) =>
    Array.from({ length }, () => Math.floor(dice.next() * 10)).join("");
/** Every `nth` row holds `value`. */
const hiding =
  (value: unknown, nth: number, make: Maker): Maker =>
  (dice, row) =>
    row % nth === 1 ? value : make(dice, row);

async function run(makers: Record<string, Maker>, call: Call = {}, types: Record<string, string> = {}) {
  const dice = new Dice(7);
  const rows = Array.from({ length: ROWS }, (_, row) =>
    Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, make(dice, row)])),
  );
  const lab = new Lab();
  const table = await lab.table("t", rows, { types });
  const result = await lab.run("find-disguised-missing", { inputs: { table }, ...call });
  const found = await result.rows("found");
  const blanked = found.filter((row) => row.blanked).map(({ column, value }) => `${column}: ${value}`);
  return { ...result, input: table, found, blanked };
}

const DISGUISED: Record<string, [unknown, number, Maker]> = {
  job: ["?", 20, oneOf("clerk", "nurse", "smith")],
  colour: ["N/A", 7, oneOf("red", "blue")],
  height: ["NA", 30, normal(170, 9)],
  age: [999, 150, normal(45, 12)],
  visits: [-9, 25, oneOf(0, 0, 1, 2, 3, 5)],
  days: [-1, 2, skewed],
  bloodPressure: [0, 21, normal(120, 14)],
  built: [0, 2, normal(1970, 20)],
  born: ["1900-01-01", 40, day(1940, 60)],
  joined: ["1970-01-01", 15, day(1960, 40)],
  ends: ["9999-12-31", 3, day(2020, 5)],
  zip: ["99999", 30, digits(5)],
  phone: ["000-000-0000", 50, (dice) => `555-${digits(3)(dice, 0)}-${digits(4)(dice, 0)}`],
  email: ["noemail@example.org", 12, (_, row) => `user${row}@example.org`],
};

test.each([false, true])("finds each kind of disguise, in typed columns or in text (%s)", async (asText) => {
  const entries = Object.entries(DISGUISED);
  const types = Object.fromEntries(
    asText ? entries.map(([name]) => [name, "varchar"]) : ["born", "joined", "ends"].map((name) => [name, "date"]),
  );
  const result = await run(Object.fromEntries(entries.map(([name, how]) => [name, hiding(...how)])), {}, types);
  expect(result.blanked.sort()).toEqual(entries.map(([name, [value]]) => `${name}: ${value}`).sort());
  expect(result.found.find(({ column }) => column === "age")).toMatchObject({
    count: 2,
    evidence: expect.stringContaining("between"),
  });
  expect(Object.values((await result.rows())[1])).toEqual(entries.map(() => null));
});

test("leaves real zeros, nines, dashes and names alone", async () => {
  const result = await run({
    serial: (_, row) => 99_850 + row,
    children: oneOf(0, 0, 1, 2, 3, 4),
    change: normal(0, 30),
    acid: (dice) => Math.max(0, Math.round(dice.next() * 70 - 8)) / 100,
    winnings: (dice, row) => (row % 10 === 0 ? normal(2000, 300)(dice, row) : 0),
    weeklyHours: hiding(0, 9, normal(40, 5)),
    garage: hiding("None", 8, oneOf("attached", "detached")),
    garageArea: hiding(0, 8, normal(500, 90)),
    price: oneOf(19, 49, 99, 149, 199, 299, 399, 999),
    percent: (dice) => Math.floor(dice.next() * 100),
    vote: oneOf(-1, 0, 1),
    floor: oneOf(-1, 0, 0, 1, 2, 3, 4, 5),
    country: oneOf("NA", "DE", "FR", "ZA"),
    strand: oneOf("+", "-"),
    rating: oneOf("AAA", "AA", "BBB"),
    surname: hiding("Null", 100, (_, row) => `Smith${row}`),
    title: hiding("Missing", 300, (_, row) => `Part ${row}`),
    born: hiding("1970-01-01", 300, day(1950, 40)),
  });
  expect(result.found).toEqual([]);
  expect(result.table()).toEqual(result.input);
});

test("does not blank unasked what only looks like a code", async () => {
  const result = await run({
    plan: oneOf(9.99, 19.99, 49.99, 99.99),
    tariff: oneOf(10, 20, 99),
    ordered: hiding(97, 300, (dice) => 1 + Math.floor(40 * dice.next() ** 3)),
    quantity: hiding(-1, 30, oneOf(1, 2, 3, 4, 6, 12)),
    census: oneOf("1970-01-01", "1980-01-01", "1990-01-01", "2000-01-01", "2010-01-01"),
    region: oneOf("NA", "EMEA", "APAC", "LATAM"),
    element: oneOf("Na", "Cl", "Fe"),
    driver: oneOf("Nat", "Nan", "Olive"),
    x1: hiding(0, 20, normal(230, 6)),
    x2: hiding(0, 20, normal(1900, 30)),
  });
  expect(result.table()).toEqual(result.input);
  expect(result.found).toContainEqual(expect.objectContaining({ column: "x1", value: "0", blanked: false }));
});

test("a doubtful value is asked about, and the answer holds", async () => {
  const makers = { rating: hiding(9, 10, oneOf(1, 2, 3, 4, 5)), job: hiding("?", 10, oneOf("clerk", "nurse")) };
  const asked = await run(makers, { questionsLeft: 5 });
  expect(asked.blanked).toEqual(["job: ?"]);
  expect(asked.questions).toMatchObject([{ subject: { column: "rating", rule: '"9" means missing' } }]);
  const decisions = [
    decision(changeRuleQuestion, asked.questions[0].subject, { apply: true }),
    decision(changeRuleQuestion, { column: "job", rule: '"?" means missing' }, { apply: false }),
  ];
  expect((await run(makers, { decisions })).found).toMatchObject([{ column: "rating", value: "9", blanked: true }]);
});

test("values that the user lists are blanked in the chosen columns", async () => {
  const makers = { a: oneOf(1.5, 7), b: oneOf(1, 7), c: oneOf("?", "x") };
  expect((await run(makers, { settings: { columns: ["a"], values: ["7"] } })).blanked).toEqual(["a: 7.0"]);
  const codes = { zip: oneOf("00000", "01234"), children: oneOf(0, 1) };
  expect((await run(codes, { settings: { values: ["00000"] } })).blanked).toEqual(["zip: 00000"]);
});
