import { expect, test } from "vitest";
import { copy, paste } from "@/core/edits/clipboard";
import { followRenames } from "@/core/edits/follow-renames";
import { editAt } from "@/core/edits/level";
import { rename } from "@/core/edits/nodes";
import type { Pipeline, PipelineNode } from "@/core/pipeline";
import { catalog } from "@/nodes/specs";

//  people ── total ── few ── (the node under test)
const START: PipelineNode[] = [
  { id: "people", type: "read-file", config: { path: "people.csv" } },
  { id: "total", type: "sql", inputs: { tables: "people" }, config: { query: "from people" } },
  { id: "few", type: "sample", inputs: { table: "total" } },
];

function renamed(id: string, last: Omit<PipelineNode, "id">) {
  const before: Pipeline = { version: 1, name: "Test", nodes: [...START, { id: "last", ...last }] };
  const after = editAt(before, [], catalog, (site) => rename(site, id, "sums"));
  const { pipeline, unfollowed } = followRenames(before, after, catalog);
  expect(pipeline.nodes[1].config).toEqual({ query: "from people" });
  return { config: pipeline.nodes[3].config, unfollowed };
}

const asking = (query: string, ...tables: string[]) => ({ type: "sql", inputs: { tables }, config: { query } });

test.each([
  ["select Total.a, 'total' from total -- total", `select "sums".a, 'total' from "sums" -- total`],
  ['select * from people p, "total" t', 'select * from people p, "sums" t'],
  ["from people join total using (id)", 'from people join "sums" using (id)'],
])("a query follows its table through the nodes that keep the name: %s", (query, wanted) => {
  expect(renamed("total", asking(query, "few", "people"))).toEqual({ config: { query: wanted }, unfollowed: [] });
});

test.each([
  "select sum(total) from total",
  "with total as (from total) from total",
  "select a is distinct from total, extract(day from total) from people",
  "from (select 1) as one, total",
  "with sums as (select 1) from total, sums",
])("a query in which either name means something else is left alone, and named: %s", (query) => {
  expect(renamed("total", asking(query, "few"))).toEqual({
    config: { query },
    unfollowed: [{ node: "last", table: "total" }],
  });
});

test("a node that does not name its table changes no query, unless two branches of that table meet", () => {
  expect(renamed("people", asking("from people", "people")).config).toEqual({ query: "from people" });
  expect(renamed("few", asking("from total, few", "few")).config).toEqual({ query: "from total, few" });
  expect(renamed("few", asking("from few, few_rest", "few", "few.rest")).config).toEqual({
    query: 'from "sums", "sums_rest"',
  });
});

test("settings that name a table or a source follow", () => {
  const picking = {
    type: "pick-tables",
    inputs: { tables: ["few", "people"] },
    config: { names: ["total", "people"] },
  };
  expect(renamed("total", picking).config).toEqual({ names: ["sums", "people"] });
  const resolving = { type: "resolve-entities", inputs: { records: "few" }, config: { duplicateFree: ["total"] } };
  expect(renamed("total", resolving).config).toEqual({ duplicateFree: ["sums"] });
});

test("a database's query is named after its node, and its table is not", () => {
  function queryAfter(read: object) {
    const source = { id: "total", type: "read-database", config: { connection: "shop", read } };
    const before: Pipeline = {
      version: 1,
      name: "",
      nodes: [source, { id: "last", ...asking("from total", "total") }],
    };
    const after = editAt(before, [], catalog, (site) => rename(site, "total", "sums"));
    return followRenames(before, after, catalog).pipeline.nodes[1].config.query;
  }
  expect(queryAfter({ kind: "query", query: "select 1" })).toBe('from "sums"');
  expect(queryAfter({ kind: "table", table: "total" })).toBe("from total");
});

test("a pasted query names the pasted table", () => {
  const before: Pipeline = { version: 1, name: "", nodes: [...START, { id: "last", ...asking("from total", "few") }] };
  const { nodes } = editAt(before, [], catalog, (site) =>
    paste(site, copy(site, ["people", "total", "few", "last"]), { x: 0, y: 0 }),
  );
  expect(nodes.flatMap(({ config }) => config?.query ?? [])).toEqual([
    "from people",
    "from total",
    "from people",
    'from "total_2"',
  ]);
});
