import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { feeders } from "@/core/flat-node";
import { MOST_NODES } from "@/core/limits";
import { parsePipeline } from "@/core/parse-pipeline";
import { planPipeline } from "@/core/plan";
import { describeProblem } from "@/core/problem";
import { catalog as realCatalog } from "@/nodes/specs";
import { node, numbers, toyNodes } from "../support/toy-nodes";

const { catalog } = toyNodes();

function check(nodes: object[], upTo?: string[]) {
  const { pipeline, problems } = parsePipeline({ version: 1, nodes });
  const plan = pipeline && planPipeline(pipeline, catalog, upTo);
  return { steps: plan?.steps ?? [], problems: (problems ?? plan.problems).map(describeProblem) };
}

function subnetwork(id: string, nodes: object[], from: string, more = {}) {
  return { id, type: "subnetwork", body: { nodes, inputs: ["in"], outputs: [{ name: "out", from }] }, ...more };
}

describe("an invalid pipeline is refused, naming the node and the setting", () => {
  test.each([
    [[node("a", "nonsense")], 'Node "a": There is no node type "nonsense".'],
    [[node("a", "numbers")], 'Node "a", setting "values": This setting needs a value.'],
    [[node("a", "fail", undefined, { pasing: 1 })], 'Node "a", setting "pasing": There is no such setting.'],
    [[numbers("a", [1], "ghost")], 'Node "a": Its input "table" names "ghost", but there is no such node.'],
    [
      [numbers("a", [1]), numbers("b", [1], "a.side")],
      'Node "b": Its input "table" names "a.side", but "a" has no output "side".',
    ],
    [[numbers("a", [1]), numbers("a", [2])], 'Node "a": Another node has the same id.'],
    [[numbers("a", [1], "a")], 'Node "a": It is part of a cycle.'],
    [
      [numbers("a", [1]), { ...numbers("b", [1]), inputs: { table: ["a", "a.rest"] } }],
      'Node "b": Its input "table" takes one link, not 2.',
    ],
    [[{ ...numbers("a", [1]), confg: {} }], 'Node "a": Unrecognized key: "confg".'],
    [
      [{ ...numbers("a", [1], "a"), bypass: true }, numbers("b", [1], "a")],
      'Node "b": Its input "table" is part of a cycle.',
    ],
    [
      [subnetwork("s", [node("inner", "numbers")], "inner")],
      'Node "s/inner", setting "values": This setting needs a value.',
    ],
  ])("%#: %j", (nodes, problem) => {
    expect(check(nodes).problems).toEqual([problem]);
  });
});

test("the longest chain is planned, listed backwards", () => {
  const chain = Array.from({ length: MOST_NODES }, (_, n) => numbers(`n${n}`, [], n ? `n${n - 1}` : undefined));
  expect(check(chain.toReversed()).steps.map(({ id }) => id)).toEqual(chain.map(({ id }) => id));
});

test("a link is followed through the longest row of bypassed nodes", () => {
  const row = Array.from({ length: MOST_NODES - 2 }, (_, n) => ({
    ...numbers(`n${n + 1}`, [], `n${n}`),
    bypass: true,
  }));
  const { steps } = check([numbers("n0", []), ...row, numbers("last", [], row.at(-1).id)]);
  expect(steps[1].inputs).toEqual({ table: [{ step: "n0", port: "table" }] });
});

//  a ─▶ s( $in ─▶ skipped ─▶ inner ) ─▶ z
test("subnetworks and bypassed nodes dissolve, and exposed settings reach inside", () => {
  const inside = [{ ...numbers("skipped", [0], "$in"), bypass: true }, numbers("inner", [1], "skipped")];
  const outer = subnetwork("s", inside, "inner.rest", { inputs: { in: "a" }, config: { extra: [7] } });
  Object.assign(outer.body, { exposed: [{ name: "extra", node: "inner", setting: "values" }] });
  expect(check([numbers("z", [], "s"), outer, numbers("a", [])]).steps).toMatchObject([
    { id: "a" },
    { id: "s/inner", name: "inner", settings: { values: [7] }, inputs: { table: [{ step: "a", port: "table" }] } },
    { id: "z", inputs: { table: [{ step: "s/inner", port: "rest" }] } },
  ]);
});

test("running up to a node leaves the problems of other branches aside", () => {
  const nodes = [numbers("a", [1]), numbers("b", [1], "a"), numbers("c", [1], "b"), numbers("stray", [1], "ghost")];
  expect(check(nodes, ["b"])).toMatchObject({ steps: [{ id: "a" }, { id: "b" }], problems: [] });
});

test("in any graph, each node is planned after its feeder, or is in or behind a cycle", () => {
  const parents = fc
    .integer({ min: 1, max: 12 })
    .chain((size) => fc.array(fc.option(fc.nat(size - 1)), { minLength: size, maxLength: size }));
  fc.assert(
    fc.property(parents, (parent) => {
      const reachesRoot = (n: number, hops = 0) =>
        parent[n] === null || (hops < parent.length && reachesRoot(parent[n], hops + 1));
      const { steps, problems } = check(
        parent.map((from, n) => numbers(`n${n}`, [], from === null ? undefined : `n${from}`)),
      );
      const order = steps.map(({ id }) => id);
      expect(order.toSorted()).toEqual(parent.flatMap((_, n) => (reachesRoot(n) ? `n${n}` : [])).sort());
      for (const step of steps)
        for (const feeder of feeders(step)) expect(order.indexOf(feeder)).toBeLessThan(order.indexOf(step.id));
      expect(problems.length > 0).toBe(order.length < parent.length);
    }),
  );
});

test("a subnetwork's input may be named after what every object inherits", () => {
  const outer = subnetwork("s", [numbers("inner", [1], "$constructor")], "inner", { inputs: {} });
  outer.body.inputs = ["constructor"];
  expect(check([outer])).toMatchObject({ steps: [{ id: "s/inner", inputs: { table: [] } }], problems: [] });
});

test("two nodes cannot write one file", () => {
  const save = (id: string, path: string) => ({ id, type: "write-file", inputs: { table: "in" }, config: { path } });
  const source = { id: "in", type: "read-file", config: { path: "in.csv" } };
  const nodes = [source, save("a", "out.csv"), save("b", "./out.csv"), save("c", "../out.csv")];
  const { steps, problems } = planPipeline({ version: 1, name: "", nodes }, realCatalog);
  expect(steps.map(({ id }) => id)).toEqual(["in", "a", "c"]);
  expect(problems.map(describeProblem)).toEqual(['Node "b": "a" writes "out.csv" too. Choose another file.']);
});
