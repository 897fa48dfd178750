import fc from "fast-check";
import { expect, test } from "vitest";
import { JoinGraph } from "@/algorithms/join-paths";

const join = (table: string, referenced_table: string, score = 1) => ({ table, referenced_table, score });
const routes = ({ paths }) => paths.map(({ tables }) => tables.join(" "));

test("a path through a table that refers to both ends beats one through a table that both refer to", () => {
  //  departments ◀── staff ──▶ rooms
  //       └──────▶ buildings ◀───┘
  const graph = new JoinGraph([
    join("departments", "buildings"),
    join("rooms", "buildings"),
    join("staff", "departments", 0.8),
    join("staff", "rooms"),
    join("staff", "staff"),
  ]);
  const found = graph.paths(["departments"], "rooms", { mostJoins: 3, mostPaths: 5 });
  expect(routes(found)).toEqual(["departments staff rooms", "departments buildings rooms"]);
  expect(found.paths[0].hops.map(({ forward }) => forward)).toEqual([false, true]);
  expect(found.more).toBe(false);
  expect(routes(graph.paths(["departments"], "rooms", { mostJoins: 1, mostPaths: 5 }))).toEqual([]);
});

test("finds every path that trying all walks does, and keeps the best of them under a limit", () => {
  const table = fc.constantFrom(..."abcdef");
  const joins = fc.array(
    fc.tuple(table, table, fc.integer({ min: 0, max: 10 })).map(([a, b, score]) => join(a, b, score / 10)),
    { maxLength: 14, size: "max" },
  );
  fc.assert(
    fc.property(joins, fc.integer({ min: 1, max: 4 }), (edges, mostJoins) => {
      const walks = (seen: string[]): string[] => {
        const at = seen.at(-1);
        if (at === "f") return [seen.join(" ")];
        if (seen.length > mostJoins) return [];
        return edges
          .flatMap((edge) =>
            edge.table === at ? edge.referenced_table : edge.referenced_table === at ? edge.table : [],
          )
          .flatMap((next) => (seen.includes(next) ? [] : walks([...seen, next])));
      };
      const graph = new JoinGraph(edges);
      const all = graph.paths(["a", "b"], "f", { mostJoins, mostPaths: 10_000 });
      expect(routes(all).sort()).toEqual([...walks(["a"]), ...walks(["b"])].sort());

      const few = graph.paths(["a", "b"], "f", { mostJoins, mostPaths: 2 });
      const scores = all.paths.map(({ score }) => score).sort((x, y) => y - x);
      expect(few.paths.map(({ score }) => score)).toEqual(scores.slice(0, 2).map((score) => expect.closeTo(score, 9)));
      expect(few.more).toBe(scores.length > 2);
    }),
  );
});

test("ends on thousands of tables that all share a few hubs, where there are billions of paths", () => {
  const hubs = Array.from({ length: 8 }, (_, index) => `hub${index}`);
  const joins = Array.from({ length: 3000 }, (_, index) => hubs.map((hub) => join(`t${index}`, hub, 0.9))).flat();
  const found = new JoinGraph(joins).paths(["t0"], "t1", { mostJoins: 6, mostPaths: 20 });
  expect(found.paths.map(({ hops }) => hops.length)).toEqual([...Array(8).fill(2), ...Array(12).fill(4)]);
  expect(found.more).toBe(true);
});
