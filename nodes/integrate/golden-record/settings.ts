import { z } from "zod";
import { columnOf, questionBudget, withWidget } from "@/core/settings";
import { SOURCE } from "@/core/table";

const column = columnOf("records").meta({ title: "Column" });

const PLAIN_STRATEGIES = {
  trusted: "The best supported value",
  frequent: "The most frequent value",
  longest: "The longest value",
  least: "The least value",
  greatest: "The greatest value",
  sum: "The sum of the values",
  all: "All the values",
} as const;

function strategy<const Name extends string>(name: Name, title: string): z.ZodLiteral<Name> {
  return z.literal(name).meta({ title });
}

function plain<const Name extends keyof typeof PLAIN_STRATEGIES>(
  name: Name,
): z.ZodObject<{ take: z.ZodLiteral<Name>; column: z.ZodString }, z.core.$strict> {
  const title = PLAIN_STRATEGIES[name];
  return z.strictObject({ take: strategy(name, "Take"), column }).meta({ title });
}

const columnRule = z.discriminatedUnion("take", [
  plain("trusted"),
  plain("frequent"),
  z
    .strictObject({
      take: strategy("recent", "Take"),
      column,
      by: columnOf("records").meta({ title: "Dated by", description: "The column that says how recent a record is." }),
    })
    .meta({ title: "The most recent value" }),
  plain("longest"),
  plain("least"),
  plain("greatest"),
  plain("sum"),
  z
    .strictObject({
      take: strategy("priority", "Take"),
      column,
      sources: z
        .array(withWidget({ kind: "source", port: "records" }))
        .min(1)
        .meta({ title: "Sources", description: "Best first. Sources that are not listed come last." }),
    })
    .meta({ title: "The value of the first source that has one" }),
  z
    .strictObject({
      take: strategy("always", "Take"),
      column,
      value: z
        .string()
        .min(1)
        .meta({ title: "Value", description: "It wins if any record has it, as an opt-out must." }),
    })
    .meta({ title: "A value that always wins" }),
  plain("all"),
]);

export type ColumnRule = z.output<typeof columnRule>;
export type Strategy = ColumnRule["take"];

export const goldenSettings = z.strictObject({
  entity: columnOf("records").default("entity_id").meta({
    title: "Entity",
    description: "The column that says which records are about the same thing.",
  }),
  rules: z.array(columnRule).default([]).meta({
    title: "Rules by column",
    description: "A column without a rule takes the best supported value, which also settles the ties of any rule.",
  }),
  groups: z
    .array(z.strictObject({ columns: z.array(columnOf("records")).min(2).meta({ title: "Columns" }) }))
    .default([])
    .meta({
      title: "Columns taken together",
      description: "Columns that must come from one record, such as the parts of an address.",
    }),
  questions: questionBudget(8),
  checks: z.int().min(0).max(1000).default(0).meta({
    title: "Values to verify",
    description: "How many of the questions are about the closest conflicts. The answers teach it whom to trust.",
    advanced: true,
  }),
  source: columnOf("records").default(SOURCE).meta({
    title: "Source",
    description: "The column that says where a record came from.",
    advanced: true,
  }),
});

export type GoldenSettings = z.output<typeof goldenSettings>;
