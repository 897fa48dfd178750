import { DEEPEST_NESTING, MOST_NODES } from "@/core/limits";

const source = { id: "n0", type: "sql", config: { query: "select 1" } };
const after = (id: string, tables: unknown) => ({ ...source, id, inputs: { tables } });
const row = (length: number, make: (id: string, before: string) => object) =>
  Array.from({ length }, (_, n) => make(`n${n + 1}`, `n${n}`));

function holding(nodes: object[], from: string, type = "subnetwork", config = {}) {
  return { id: "outer", type, config, body: { inputs: ["in"], nodes, outputs: [{ name: "out", from }] } };
}

function nested(depth: number): { id: string } {
  if (depth === 0) return source;
  const inner = nested(depth - 1);
  return holding([inner], inner.id);
}

const axis = (setting: string, steps: number) => ({ node: "n0", setting, range: { from: 1, to: 1e12, steps } });
const tuner = (...vary: object[]) => holding([after("n0", "$in")], "n0", "self-tune", { vary });

const queries = { node: "n0", setting: "query", values: Array.from({ length: 200 }, (_, n) => `select ${n}`) };
const tunerOfTuners = holding([source, { ...tuner(queries), inputs: { in: "n0" } }], "outer", "self-tune", {
  vary: [queries],
});

const handingOn = { inputs: ["in"], nodes: [], outputs: [{ name: "out", from: "$in" }] };

/** Pipelines that are too large, each with words from its refusal. */
export const TOO_LARGE: [name: string, nodes: object[], words: string][] = [
  ["one node too many", [source, ...row(MOST_NODES, after)], "at most 2,000 nodes"],
  ["one level too deep", [nested(DEEPEST_NESTING + 1)], "nested at most 8 deep"],
  [
    "few nodes that stand for many",
    [source, ...row(500, (id) => ({ id, type: "wrangle", inputs: { sources: "n0", target: "n0" } }))],
    "at most 2,000 nodes",
  ],
  [
    "bypassed nodes that each double their links",
    [source, ...row(60, (id, before) => ({ ...after(id, [before, before]), bypass: true })), after("last", "n60")],
    "at most 50,000 links",
  ],
  [
    "subnetworks that each double their links",
    [
      source,
      ...row(60, (id, before) => ({ id, type: "subnetwork", inputs: { in: [before, before] }, body: handingOn })),
      after("last", "n60"),
    ],
    "at most 50,000 links",
  ],
];

/** Tuners that would try too much. They can be saved, like any node with a wrong setting. */
export const TOO_MANY_CANDIDATES: typeof TOO_LARGE = [
  [
    "a huge grid",
    [tuner(...Array.from({ length: 5 }, (_, n) => axis(`setting${n}`, 200)))],
    "320,000,000,000 candidates, and at most 200",
  ],
  ["a huge range", [tuner(axis("query", 4e9))], "At most 200 values"],
  [
    "thousands of settings",
    [tuner(...Array.from({ length: 5000 }, (_, n) => axis(`setting${n}`, 200)))],
    "At most 20 settings",
  ],
  ["a tuner in a tuner", [tunerOfTuners], "40,000 candidates, and at most 2,000"],
];

export const DEEPEST = [nested(DEEPEST_NESTING)];
