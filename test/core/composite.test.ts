import { expect, test } from "vitest";
import { z } from "zod";
import { editAt } from "@/core/edits/level";
import { remove, rename } from "@/core/edits/nodes";
import { configure } from "@/core/edits/settings";
import { tune, unpack } from "@/core/edits/subnetworks";
import { defineNode } from "@/core/node";
import { planPipeline } from "@/core/plan";
import { describeProblem } from "@/core/problem";
import { catalog as real } from "@/nodes/specs";

const port = { kind: "table", description: "" } as const;

//  table ──▶ few ──▶ (both, if `more` is linked) ──▶ table
const trim = defineNode({
  type: "trim",
  title: "Trim",
  family: "rows",
  summary: "",
  version: 1,
  inputs: { table: port, more: { ...port, optional: true } },
  outputs: { table: port },
  settings: z.strictObject({ rows: z.int().default(5) }),
  expands: ({ rows }, linked) => ({
    nodes: [
      { id: "few", type: "sample", inputs: { table: "$table" }, config: { size: rows } },
      ...(linked.has("more") ? [{ id: "both", type: "union", inputs: { tables: ["few", "$more"] } }] : []),
    ],
    outputs: [{ name: "table", from: linked.has("more") ? "both" : "few" }],
    exposed: [{ name: "rows", node: "few", setting: "size" }],
  }),
});

const catalog = new Map([...real, [trim.type, trim]]);

function pipeline(node: object = {}) {
  const nodes = [
    { id: "read", type: "read-file", config: { path: "a.csv" } },
    { id: "cut", type: "trim", inputs: { table: "read" }, ...node },
    { id: "end", type: "distinct", inputs: { table: "cut" } },
  ];
  return { version: 1, name: "", nodes } as const;
}

const steps = (document) =>
  planPipeline(document, catalog).steps.map(({ id, identity, settings, inputs }) => ({
    id,
    identity,
    settings,
    inputs,
  }));

test("a composite runs the steps that its links call for", () => {
  expect(steps(pipeline()).map(({ id }) => id)).toEqual(["read", "cut/few", "end"]);
  const both = steps(pipeline({ inputs: { table: "read", more: "read" } }));
  expect(both.at(-1).inputs.table).toEqual([{ step: "cut/both", port: "table" }]);
});

test.each([
  [{ inputs: {} }, 'Node "cut": Connect its input "table".'],
  [{ config: { rowz: 1 } }, 'Node "cut", setting "rowz": There is no such setting.'],
])("its problems are its own: %j", (node, message) => {
  expect(planPipeline(pipeline(node), catalog).problems.map(describeProblem)).toEqual([message]);
});

test("renamed, and then turned into a subnetwork, its nodes keep their identities", () => {
  const renamed = editAt(pipeline(), [], catalog, (site) => rename(site, "cut", "short"));
  expect(steps(renamed)[1]).toMatchObject({ id: "short/few", identity: "cut/few" });
  const unpacked = editAt(renamed, [], catalog, (site) => unpack(site, "short"));
  expect(unpacked.nodes[1].type).toBe("subnetwork");
  expect(steps(unpacked)).toEqual(steps(renamed));
});

test("an exposed setting inside it becomes its own, and nothing else there can be edited", () => {
  expect(configure(pipeline(), "cut/few", { size: 7 }, catalog).nodes[1].config).toEqual({ rows: 7 });
  expect(() => configure(pipeline(), "cut/few", { seed: 7 }, catalog)).toThrow("follow from the settings");
  expect(() => editAt(pipeline(), ["cut"], catalog, (site) => remove(site, ["few"]))).toThrow("follow from");
});

test("wrapped in a tuner, nodes keep their identities, and the tuner its settings through edits inside it", () => {
  const wrapped = editAt(pipeline(), [], catalog, (site) => tune(site, ["cut"], "self-tune"));
  const vary = [{ node: "cut/few", setting: "size", values: [1, 2] }];
  const varied = configure(wrapped, "self_tune", { vary }, catalog);
  const edited = editAt(varied, ["self_tune"], catalog, (site) => ({ ...site.level, notes: [] }));
  expect(planPipeline(edited, catalog).steps.find(({ name }) => name === "few")).toMatchObject({
    identity: "cut/few",
    tunedBy: "self_tune",
  });
});
