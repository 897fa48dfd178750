import { z } from "zod";
import { columnOf } from "@/core/settings";
import { condition, describeCondition } from "../../rows/conditions/settings";

const requirement = z.discriminatedUnion("test", [
  ...condition.options,
  z
    .strictObject({ test: z.literal("unique"), columns: z.array(columnOf("table")).min(1).meta({ title: "Columns" }) })
    .meta({ title: "is unique" }),
  z
    .strictObject({
      test: z.literal("found-in"),
      column: columnOf("table").meta({ title: "Column" }),
      referenceColumn: columnOf("reference").meta({ title: "Column of the reference table" }),
    })
    .meta({ title: "is found in the reference table" }),
  z
    .strictObject({
      test: z.literal("row-count"),
      atLeast: z.int().min(0).default(1).meta({ title: "At least" }),
      atMost: z.int().min(0).optional().meta({ title: "At most" }),
    })
    .meta({ title: "The number of rows" }),
]);

export const rule = z.strictObject({
  require: requirement.meta({ title: "Require" }),
  when: z.array(condition).default([]).meta({ title: "Only for rows where", advanced: true }),
  onFailure: z
    .enum(["warn", "stop"])
    .default("warn")
    .meta({ title: "If it fails", labels: { warn: "Warn, and go on", stop: "Stop the run here" } }),
  tolerance: z.number().min(0).max(100).default(0).meta({
    title: "Tolerance",
    description: "The percentage of rows that may break the rule before it fails.",
    advanced: true,
  }),
  name: z.string().min(1).optional().meta({ title: "Name", advanced: true }),
});

export type Rule = z.output<typeof rule>;

export function ruleName({ name, require, when }: Rule): string {
  const where = when.length > 0 ? ` where ${when.map(describeCondition).join(" and ")}` : "";
  return name ?? describeRequirement(require) + where;
}

function describeRequirement(given: Rule["require"]): string {
  switch (given.test) {
    case "unique":
      return `${given.columns.join(" with ")} is unique`;
    case "found-in":
      return `${given.column} is found in the reference's ${given.referenceColumn}`;
    case "row-count":
      return `the number of rows is ${given.atMost === undefined ? `at least ${given.atLeast}` : `between ${given.atLeast} and ${given.atMost}`}`;
    default:
      return describeCondition(given);
  }
}
