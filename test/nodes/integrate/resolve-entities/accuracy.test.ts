import { expect, test } from "vitest";
import { pairQuestion } from "@/nodes/integrate/resolve-entities/questions";
import { decision, Lab } from "../../../support/lab";
import { Dice, KINDS, pairScores, people } from "../../../support/populations";
import { resolvePopulation, resolveRows } from "./harness";

test.each([
  ["people in households", 0.98, "probabilistic"],
  ["very rare duplicates", 0.85, "probabilistic"],
  ["clusters of hundreds", 0.85, "probabilistic"],
  ["a name and a birth date", 0.93, "probabilistic"],
  ["organisation names", 0.98, "text"],
  ["one column of free text", 0.9, "text"],
  ["a clean source and a heap of copies", 0.97, "text"],
  ["products in two shops", 0.9, "text"],
] as const)("resolves %s on default settings", async (kind, least, matcher) => {
  const population = KINDS[kind](1500);
  const { entityOf, report } = await resolvePopulation(population);
  const { f1, precision } = pairScores(entityOf, population.truth);
  expect(f1).toBeGreaterThan(least);
  expect(precision).toBeGreaterThan(report.estimate.precision.low);
  expect(report.matcher).toBe(matcher);
});

test("does not take the members of a household for duplicates when there are no others", async () => {
  const { merged } = await resolvePopulation(KINDS["no duplicates"](1500));
  expect(merged).toEqual([]);
});

test("keeps neighbours with unrelated names apart, in a table so small that their town seems rare", async () => {
  const rows = (...lines: string[]) =>
    lines.map((line) => line.split(",")).map(([id, name, city, phone]) => ({ id, name, city, phone }));
  const crm = rows(
    "1,Marta Okafor,Leeds,0113 496 0101",
    "2,Jonas Brandt,York,01904 496 102",
    "3,Tomas Ferreira,Hull,01482 496 104",
    "4,Edith Lindqvist,Derby,01332 496 105",
    "5,Omar Haddad,Leeds,0113 496 0106",
  );
  const shop = rows(
    "a,Marta Okafor,Leeds,0113 496 0101",
    "b,Jonas Brand,York,01904 496 102",
    "c,Thomas Ferreira,Hull,01482 496 104",
    "d,Greta Lindqvist,Derby,01332 496 115",
    "e,Noor Aziz,Exeter,01392 496 116",
  );
  expect((await resolveRows({ crm, shop })).merged).toEqual(["1 a", "2 b", "3 c"]);
});

test("takes a value that strangers share as missing", async () => {
  const population = people(1000, { shape: (cells) => ({ ...cells, email: cells.email ?? "office@example.org" }) });
  const { entityOf, report } = await resolvePopulation(population);
  expect(report.columns.find(({ column }) => column === "email").placeholders).toEqual(["office@example.org"]);
  expect(pairScores(entityOf, population.truth).f1).toBeGreaterThan(0.98);
});

test("counts a repeated column once", async () => {
  const population = people(1000, {
    shape: (cells) => ({ ...cells, town2: cells.town, town3: cells.town, family: cells.surname }),
  });
  const { entityOf, report } = await resolvePopulation(population);
  expect(report.columns.find(({ column }) => column === "town2").repeats).toEqual(
    expect.arrayContaining(["town", "town3"]),
  );
  expect(pairScores(entityOf, population.truth).f1).toBeGreaterThan(0.98);
});

test("expectation maximisation recovers planted parameters", async () => {
  const dice = new Dice(7);
  const planted = { a: 0.95, b: 0.9, c: 0.85, d: 0.8, e: 0.75, f: 0.7 };
  const values = 400;
  const draw = () => String(1000 + dice.below(values));
  const rows = Array.from({ length: 1000 }).flatMap((_, entity) => {
    const cells = Object.keys(planted).map((column) => [column, draw()]);
    const copy = cells.map(([column, value]) => [column, dice.chance(planted[column]) ? value : draw()]);
    return [cells, copy].map((record, turn) => ({ id: `${entity}-${turn}`, ...Object.fromEntries(record) }));
  });
  const columns = Object.keys(planted).map((column) => ({ column, role: "code", comparison: "exact" }));
  const { report } = await resolveRows({ records: rows }, { settings: { columns } });
  for (const { column, levels } of report.columns) {
    const different = levels.find(({ finding }) => finding === "different");
    expect(Math.abs(1 - different.m - planted[column])).toBeLessThan(0.04);
    expect((1 - different.u) * values).toBeCloseTo(1, 0);
  }
  expect(report.model.probabilistic.priors[0]).toBeCloseTo(Math.log2(1 / 1999), 0);
  expect(report.learning.converged).toBe(true);
});

test("asks in small rounds, never twice, and gains by the answers with each round", async () => {
  const population = KINDS["one column of free text"](600);
  const lab = new Lab();
  const decisions = [];
  const scores = [];
  for (let round = 0; round < 4; round++) {
    const { questions, entityOf } = await resolvePopulation(
      population,
      { decisions: [...decisions], questionsLeft: 50 },
      lab,
    );
    scores.push(pairScores(entityOf, population.truth).f1);
    expect(questions).toHaveLength(5);
    for (const { subject, detail } of questions) {
      const [a, b] = pairQuestion.subject.parse(subject).records;
      expect(pairQuestion.detail.parse(detail).cells[0]).toEqual({ column: "id", left: a.key, right: b.key });
      if (round === 0) expect(Math.abs(pairQuestion.detail.parse(detail).probability - 0.5)).toBeLessThan(0.49);
      decisions.push(
        decision(pairQuestion, subject, { match: population.truth.get(a.key) === population.truth.get(b.key) }),
      );
    }
  }
  expect(new Set(decisions.map(({ question }) => question)).size).toBe(20);
  expect(scores[3]).toBeGreaterThan(scores[0]);
  expect(Math.min(...scores)).toBe(scores[0]);
});

test("gives the same entities, ids and pairs in any order of rows", async () => {
  const { records } = people(800).sources;
  const [first, second] = [
    await resolveRows({ records }),
    await resolveRows({ records: new Dice(9).shuffled(records) }),
  ];
  expect(second.entityOf).toEqual(first.entityOf);
  expect(second.table("pairs").digest).toBe(first.table("pairs").digest);
  expect([...first.entityOf.keys()]).toEqual(records.map(({ id }) => id));
});

test("compares a bounded number of pairs in a huge block", async () => {
  const records = Array.from({ length: 3000 }, (_, index) => ({
    id: `r${index}`,
    name: "Ada Quill",
    town: "Leeds",
    born: "1980-02-03",
  }));
  const { report } = await resolveRows({ records });
  expect(report.blocking.compared).toBeLessThan(30 * records.length);
  expect(report.entities).toBe(1);
});
