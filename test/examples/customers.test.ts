import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { exampleCustomers } from "@/scripts/example-customers";
import { Lab } from "../support/lab";

const { files, truth } = exampleCustomers();

test("the shipped files are what the generator makes", async () => {
  for (const [name, content] of Object.entries(files))
    expect(await readFile(`examples/customers/${name}`, "utf8")).toBe(content);
});

test("the example has doubts of its own, and resolves well with no answers", { timeout: 120_000 }, async () => {
  const lab = new Lab();
  for (const [name, content] of Object.entries(files)) lab.file(name, content);
  const settings = JSON.parse(files["pipeline.json"]).nodes[0].config;
  const sources = (await lab.run("read-folder", { settings })).tables.tables;

  const matches = await lab.run("match-schemas", { inputs: { sources }, questionsLeft: 10 });
  expect(matches.questions.map(({ subject }) => subject.column)).toEqual(["attended"]);
  const mapped = await lab.run("map-to-target", { inputs: { sources, matches: matches.table() } });
  expect(mapped.warnings).toEqual([]);
  expect(
    mapped
      .table()
      .columns.map(({ name }) => name)
      .join(" "),
  ).toBe("name email phone street city state postcode birth_date customer_since attended loyalty_tier");

  const inputs = { records: mapped.table() };
  const { questions } = await lab.run("resolve-entities", { inputs, questionsLeft: 20 });
  expect(questions.length).toBeGreaterThanOrEqual(3);
  for (const { detail } of questions) expect(Math.abs(detail.probability - 0.5)).toBeLessThan(0.49);
  const entities = await lab.run("resolve-entities", { inputs });
  const known = await lab.table(
    "truth",
    truth.map(({ source, key, person }) => ({ source, key, entity: person.email })),
  );
  const evaluation = await lab.run("evaluate-matches", { inputs: { records: entities.table(), truth: known } });
  expect(evaluation.report.f1).toBeGreaterThan(0.96);

  const homeOf = new Map(truth.map(({ key, person }) => [key, `${person.street}, ${person.city}`]));
  const housemates = (await evaluation.rows("errors")).filter(
    ({ error, left_key, right_key }) => error === "wrongly joined" && homeOf.get(left_key) === homeOf.get(right_key),
  );
  expect(housemates).toEqual([]);

  // Whoever is in the CRM should come out as they really are, however the other sources spell them.
  const golden = await (await lab.run("golden-record", { inputs: { records: entities.table() } })).rows();
  const rowOf = new Map(golden.map((row) => [row.entity_id, row]));
  const records = await entities.rows("records", { withOrigin: true });
  const cells = truth
    .filter(({ source }) => source === "crm")
    .flatMap(({ key, person }) => {
      const row = rowOf.get(records.find(({ _key }) => _key === key).entity_id);
      return [row.name === `${person.given} ${person.family}`, row.street === person.street, row.city === person.city];
    });
  expect(cells.filter(Boolean).length / cells.length).toBeGreaterThan(0.97);
});
