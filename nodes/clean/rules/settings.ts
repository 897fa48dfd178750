import { z } from "zod";
import { columnOf } from "@/core/settings";

const column = columnOf("table").meta({ title: "Column" });

const condition = {
  whenColumn: columnOf("table").optional().meta({ title: "Only where the column", advanced: true }),
  whenValue: z.string().min(1).optional().meta({ title: "Has the value", advanced: true }),
};

const bound = z.string().min(1).optional();

export const rule = z.discriminatedUnion("kind", [
  z
    .strictObject({
      kind: z.literal("dependency"),
      column,
      given: z
        .array(columnOf("table"))
        .min(1)
        .meta({ title: "Follows from", description: "Rows that agree in these columns must agree in that one." }),
      reference: z.string().min(1).optional().meta({
        title: "Reference table",
        description: "The name of the reference table that holds the right values. Without one, the rows vote.",
        advanced: true,
      }),
      ...condition,
    })
    .meta({ title: "follows from other columns" }),
  z
    .strictObject({
      kind: z.literal("value"),
      column,
      value: z.string().min(1).meta({ title: "Value" }),
      whenColumn: columnOf("table").optional().meta({ title: "Only where the column" }),
      whenValue: z.string().min(1).optional().meta({ title: "Has the value" }),
    })
    .meta({ title: "has one value" }),
  z
    .strictObject({
      kind: z.literal("pattern"),
      column,
      pattern: z.string().min(1).meta({ title: "Pattern", description: "A regular expression for the whole cell." }),
      ...condition,
    })
    .meta({ title: "matches a pattern" }),
  z
    .strictObject({
      kind: z.literal("range"),
      column,
      least: bound.meta({ title: "At least", description: "A number, or a date such as 2024-01-31." }),
      most: bound.meta({ title: "At most" }),
      ...condition,
    })
    .meta({ title: "lies in a range" }),
]);

export type Rule = z.output<typeof rule>;
export type RuleOf<Kind extends Rule["kind"]> = Extract<Rule, { kind: Kind }>;

/** The settings that every node with rules has. */
export const ruleSettings = {
  rules: z
    .array(rule)
    .default([])
    .meta({ title: "Your rules", description: "They are trusted, however many rows break them." }),
  off: z.array(z.string().min(1)).default([]).meta({
    title: "Rules switched off",
    description: "By name, such as `zip → city`. The Rules tab keeps this list.",
    advanced: true,
  }),
  discover: z
    .enum(["auto", "always", "never"])
    .default("auto")
    .meta({
      title: "Discover rules",
      labels: { auto: "Unless a table of rules is connected", always: "Always", never: "Never" },
      advanced: true,
    }),
  leastSupport: z.int().min(2).default(4).meta({
    title: "Least support",
    description: "A discovered rule must speak about at least this many rows.",
    advanced: true,
  }),
  leastConfidence: z.number().min(0.5).max(1).default(0.75).meta({
    title: "Least confidence",
    description: "At least this share of those rows must keep a rule that is discovered in the table itself.",
    advanced: true,
  }),
};

export type RuleSettings = z.output<z.ZodObject<typeof ruleSettings>>;

/** A rule in words. It identifies the rule from run to run. */
export function ruleName(rule: Rule): string {
  return demandOf(rule) + (rule.whenColumn === undefined ? "" : ` where ${rule.whenColumn} is "${rule.whenValue}"`);
}

function demandOf(rule: Rule): string {
  switch (rule.kind) {
    case "dependency":
      return `${rule.given.join(", ")} → ${rule.column}${rule.reference ? `, as in ${rule.reference}` : ""}`;
    case "value":
      return `${rule.column} is "${rule.value}"`;
    case "pattern":
      return `${rule.column} matches ${rule.pattern}`;
    case "range":
      if (rule.least === undefined) return `${rule.column} is at most ${rule.most}`;
      return `${rule.column} is ${rule.most === undefined ? `at least ${rule.least}` : `from ${rule.least} to ${rule.most}`}`;
  }
}

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const DATE = /^\d{4}-\d\d-\d\d$/;

/** What a range's bound is, if it is valid. */
export function scaleOf(bound: string): "number" | "date" | undefined {
  if (NUMBER.test(bound)) return "number";
  return DATE.test(bound) && new Date(bound).toJSON()?.startsWith(bound) ? "date" : undefined;
}

/** What makes a rule senseless on any table, as a sentence. */
export function faultOf(rule: Rule): string | undefined {
  if ((rule.whenColumn === undefined) !== (rule.whenValue === undefined))
    return "A condition needs both a column and a value.";
  if (rule.kind === "dependency" && rule.given.includes(rule.column))
    return `"${rule.column}" cannot follow from itself.`;
  if (rule.kind !== "range") return undefined;
  const bounds = [rule.least, rule.most].filter((bound) => bound !== undefined);
  if (bounds.length === 0) return "A range needs a least value, a most value or both.";
  const odd = bounds.find((bound) => !scaleOf(bound));
  if (odd) return `"${odd}" is neither a number nor a date such as 2024-01-31.`;
  if (new Set(bounds.map(scaleOf)).size > 1) return "A range cannot run from a number to a date.";
  const [least = 0, most = least] = bounds.map((bound) => (NUMBER.test(bound) ? Number(bound) : Date.parse(bound)));
  return least > most ? `The least value, ${rule.least}, is above the most, ${rule.most}.` : undefined;
}

export function columnsOf(rule: Rule): string[] {
  return [
    rule.column,
    ...(rule.kind === "dependency" ? rule.given : []),
    ...(rule.whenColumn ? [rule.whenColumn] : []),
  ];
}
