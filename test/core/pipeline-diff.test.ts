import fc from "fast-check";
import { expect, test } from "vitest";
import type { Pipeline, PipelineNode } from "@/core/pipeline";
import { diffPipelines, summariseDiff } from "@/core/pipeline-diff";
import { catalog } from "@/nodes/specs";

// crm → golden → out
const crm = { id: "crm", type: "read-file", config: { path: "crm.csv" } };
const golden = { id: "golden", type: "golden-record", inputs: { records: "crm" } };
const out = { id: "out", type: "write-file", inputs: { table: "golden" }, config: { path: "out.csv" } };

const pipeline = (nodes: PipelineNode[], rest = {}): Pipeline => ({ version: 1, name: "Test", nodes, ...rest });
const base = pipeline([crm, golden, out]);

function changes(after: Pipeline, before = base) {
  return diffPipelines(before, after, catalog).changes.map(({ node, text, before: was, after: is }) => [
    node,
    text,
    ...(was === undefined ? [] : [was, is]),
  ]);
}

test("moves, the order of nodes and other ways to write the same are no change", () => {
  const position = fc.record({ x: fc.integer(), y: fc.integer() });
  const same = [
    { ...crm, config: { types: "auto", path: "crm.csv" } },
    golden,
    { ...out, inputs: { table: ["golden.table"] } },
  ];
  fc.assert(
    fc.property(fc.shuffledSubarray(same, { minLength: 3 }), position, (nodes, moved) => {
      const diff = diffPipelines(base, pipeline(nodes.map((node) => ({ ...node, position: moved }))), catalog);
      expect(diff).toEqual({ changes: [], moved: 3 });
      expect(summariseDiff(diff)).toBe("Moved 3 items on the canvas");
    }),
  );
});

test("says which nodes came and went, and what was relinked", () => {
  const query = { id: "query", type: "sql", inputs: { tables: "crm" } };
  expect(changes(pipeline([crm, query, { ...out, inputs: { table: "query" } }]))).toEqual([
    ["query", "Added a node: SQL"],
    ["out", 'Relinked the input "table"', "golden", "query"],
    ["golden", "Removed a node: Golden records"],
  ]);
  expect(changes(pipeline([crm, golden, { ...out, inputs: {} }]))).toEqual([
    ["out", 'Disconnected the input "table"', "golden", null],
  ]);
});

test("a rename, a bypass and a move into a subnetwork do not show as new links", () => {
  const renamed = pipeline([crm, { ...golden, id: "best", identity: "golden" }, { ...out, inputs: { table: "best" } }]);
  expect(changes(renamed)).toEqual([["best", "Renamed", "golden", "best"]]);
  expect(changes(pipeline([crm, { ...golden, bypass: true }, out]))).toEqual([["golden", "Bypassed"]]);

  const body = {
    inputs: ["in"],
    outputs: [{ name: "table", from: "golden" }],
    nodes: [{ ...golden, identity: "golden", inputs: { records: "$in" } }],
  };
  const merge = { id: "merge", type: "subnetwork", inputs: { in: "crm" }, body };
  expect(changes(pipeline([crm, merge, { ...out, inputs: { table: "merge" } }]))).toEqual([
    ["merge", "Added a node: Subnetwork"],
    ["merge/golden", 'Moved into the subnetwork "merge"'],
  ]);
});

test("names a setting by its title, starts from its default, and shows only the items of a list that differ", () => {
  const groups = (...lists: string[][]) =>
    pipeline([crm, { ...golden, config: { groups: lists.map((columns) => ({ columns })) } }, out]);
  expect(changes(pipeline([crm, golden, { ...out, config: { path: "out.csv", delimiter: ";" } }]))).toEqual([
    ["out", "Changed Separator", "Comma", "Semicolon"],
  ]);
  expect(changes(groups(["a", "b"], ["c", "d"]), groups(["a", "b"]))).toEqual([
    ["golden", "Changed Columns taken together", null, "Columns: c, d"],
  ]);
  expect(changes(groups(["c"], ["a"]), groups(["a"], ["c"]))).toEqual([
    ["golden", "Changed Columns taken together", "Columns: a\nColumns: c", "Columns: c\nColumns: a"],
  ]);
});

test("any change of a setting is reported, whatever its form", () => {
  const withValue = (value: unknown) => pipeline([{ id: "a", type: "unknown", config: { value } }]);
  const value = fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 3 },
      fc.nat(3),
      fc.array(tie("any"), { minLength: 1, maxLength: 3 }),
      fc.record({ a: tie("any"), b: tie("any") }),
    ),
  })).any;
  fc.assert(
    fc.property(
      value,
      value,
      (a, b) => changes(withValue(a), withValue(b)).length > 0 === (JSON.stringify(a) !== JSON.stringify(b)),
    ),
  );
});

test("covers the pipeline's name, seed and notes", () => {
  const note = (text: string) => ({ notes: [{ id: "n", text, position: { x: 0, y: 0 } }] });
  expect(changes(pipeline([], { name: "Other", seed: 2, ...note("New") }), pipeline([], note("Old")))).toEqual([
    [null, "Renamed the pipeline", "Test", "Other"],
    [null, "Changed the seed", "0", "2"],
    [null, "Edited a note", "Old", "New"],
  ]);
});
