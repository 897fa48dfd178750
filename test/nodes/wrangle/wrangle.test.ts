import { expect, test } from "vitest";
import { pipelineSchema } from "@/core/pipeline";
import { planPipeline } from "@/core/plan";
import { catalog } from "@/nodes/specs";

function planOf(ports: string[], config = {}, id = "homes") {
  const reads = ports.map((port) => ({ id: `${port}s`, type: "read-file", config: { path: `${port}.csv` } }));
  const inputs = Object.fromEntries(ports.map((port) => [port, `${port}s`]));
  const plan = planPipeline(
    pipelineSchema.parse({ version: 1, nodes: [...reads, { id, type: "wrangle", inputs, config }] }),
    catalog,
  );
  const inner = plan.steps.filter((step) => step.id.startsWith(`${id}/`));
  const varied = inner.find(({ name }) => name === "tuning")?.settings.vary.map(({ setting }) => setting);
  return { problems: plan.problems, steps: inner.map(({ name }) => name).join(" "), varied };
}

test("a step is there when what it needs is", () => {
  const columns = [{ name: "town" }];
  expect(planOf(["sources"], { columns })).toEqual({
    problems: [],
    steps: "target tuning matches formats mappings selection homes",
    varied: ["threshold"],
  });
  expect(planOf(["sources", "target"]).steps).toBe("tuning matches formats mappings selection homes");
  expect(planOf(["sources", "target", "reference"], { columns })).toEqual({
    problems: [],
    steps: "target context tuning matches formats mappings rules repairs selection homes",
    varied: ["threshold", "leastSupport"],
  });
});

test("a setting that is given is not tuned", () => {
  const ports = ["sources", "target", "reference"];
  expect(planOf(ports, { threshold: 0.4 }).varied).toEqual(["leastSupport"]);
  expect(planOf(ports, { threshold: 0.4, support: 5 }, "selection")).toMatchObject({ problems: [], varied: [] });
});

test.each([
  ["rest", "homes/selection"],
  ["unmatched", "homes/tuning/mappings"],
])("the rows that it leaves out come from the step that left them: %s", (port, step) => {
  const nodes = [
    { id: "agents", type: "read-folder", config: { path: "agents" } },
    { id: "homes", type: "wrangle", inputs: { sources: "agents" }, config: { columns: [{ name: "town" }] } },
    { id: "left", type: "sql", inputs: { tables: `homes.${port}` }, config: { query: "select 1" } },
  ];
  const plan = planPipeline(pipelineSchema.parse({ version: 1, nodes }), catalog);
  expect(plan.byId.get("left").inputs.tables).toMatchObject([{ step, port }]);
});

test("with no target, it asks for one", () => {
  expect(planOf(["sources"]).problems).toMatchObject([{ message: expect.stringContaining("example rows") }]);
});
