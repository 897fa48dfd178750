import { expect, test } from "vitest";
import { z } from "zod";
import { compositeReports } from "@/cli/run/composites";
import { editAt } from "@/core/edits/level";
import { remove, rename } from "@/core/edits/nodes";
import { configure } from "@/core/edits/settings";
import { collapse, expand, tune, unpack } from "@/core/edits/subnetworks";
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

test("what a tuner varies, and the pick, follow a node that is renamed, collapsed and expanded", () => {
  const wrapped = editAt(pipeline(), [], catalog, (site) => tune(site, ["cut"], "self-tune"));
  const settings = (node: string) => ({
    vary: [{ node, setting: "size", values: [1, 2] }],
    pick: { [`${node}.size`]: 2 },
  });
  let document = configure(wrapped, "self_tune", settings("cut/few"), catalog);
  for (const [scope, edit, path] of [
    [[], (site) => rename(site, "cut", "short"), "short/few"],
    [[], (site) => collapse(site, ["short"], "box"), "box/short/few"],
    [["box"], (site) => rename(site, "short", "brief"), "box/brief/few"],
    [[], (site) => expand(site, "box"), "brief/few"],
  ]) {
    document = editAt(document, ["self_tune", ...scope], catalog, edit);
    expect(document.nodes.find(({ id }) => id === "self_tune").config).toEqual(settings(path));
  }
  expect(planPipeline(document, catalog).problems).toEqual([]);
});

test("a tuning step depends on the plug-in code that it tries", () => {
  const wrapped = editAt(pipeline(), [], catalog, (site) => tune(site, ["cut"], "self-tune"));
  const varied = configure(
    wrapped,
    "self_tune",
    { vary: [{ node: "cut/few", setting: "size", values: [1] }] },
    catalog,
  );
  const searchUnder = (edition: string) =>
    planPipeline(varied, new Map([...catalog, ["sample", { ...catalog.get("sample"), edition }]])).steps[1].search;
  expect(searchUnder("a")).not.toEqual(searchUnder("b"));
});

test("a run's report sums it up under its own id", () => {
  const step = (id: string, status: string, table: number) => ({
    id,
    status,
    seconds: 1,
    rows: { table },
    warnings: [],
    error: null,
  });
  const ran = [step("read", "done", 9), step("cut/few", "cached", 5), step("cut/both", "done", 14)];
  expect(compositeReports(ran, pipeline({ inputs: { table: "read", more: "read" } }), catalog)).toEqual([
    { ...step("cut", "done", 14), seconds: 2 },
  ]);
});
