import { z } from "zod";
import { weigh } from "@/core/ahp";
import { columnOf, withWidget } from "@/core/settings";

const MOST_CRITERIA = 15;

export const VALUE_TYPES = {
  text: "Text",
  integer: "Whole number",
  number: "Number",
  date: "Date",
  boolean: "Yes or no",
} as const;

export type ValueType = keyof typeof VALUE_TYPES;

export const SQL_TYPES: Readonly<Record<ValueType, string>> = {
  text: "VARCHAR",
  integer: "BIGINT",
  number: "DOUBLE",
  date: "DATE",
  boolean: "BOOLEAN",
};

export const valueType = z.enum(Object.keys(VALUE_TYPES) as ValueType[]).meta({ title: "Type", labels: VALUE_TYPES });

/** The measures that apply to one column or, with none named, to the whole row. */
const GENERAL_MEASURES = {
  completeness: ["Completeness", "Cells are filled."],
  consistency: ["Consistency", "Values are found in the reference data; a row's are found there together."],
  coverage: ["Coverage", "As many as possible of the reference data's values appear."],
  accuracy: ["Accuracy", "Values are likely to be right, going by your marks and the reference data."],
  relevance: ["Relevance", "Values are those that you marked right, and not those that you marked wrong."],
} as const;

export type GeneralMeasure = keyof typeof GENERAL_MEASURES;

export type Criterion =
  | { measure: GeneralMeasure; column?: string }
  | { measure: "type"; column: string; type: ValueType }
  | { measure: "pattern"; column: string; pattern: string }
  | { measure: "sql"; name: string; expression: string };

/** `more` and `less` are names of criteria, as `criterionName` gives them. */
export type Comparison = { more: string; less: string; times: number };

export type Priorities = { criteria: Criterion[]; comparisons: Comparison[] };

function criterionOn(port: string): z.ZodType<Criterion> {
  const column = columnOf(port).meta({ title: "Column" });
  const general = Object.entries(GENERAL_MEASURES).map(([measure, [title, description]]) =>
    z
      .strictObject({
        measure: z.literal(measure as GeneralMeasure),
        column: column.optional().meta({ description: "Leave it unset for the whole row." }),
      })
      .meta({ title, description }),
  );
  type General = (typeof general)[number];
  return z
    .discriminatedUnion("measure", [
      ...(general as [General, ...General[]]),
      z
        .strictObject({ measure: z.literal("type"), column, type: valueType })
        .meta({ title: "Type", description: "Values are of a type." }),
      z
        .strictObject({
          measure: z.literal("pattern"),
          column,
          pattern: z.string().min(1).meta({ title: "Regular expression" }),
        })
        .meta({ title: "Pattern", description: "Each value as a whole matches a pattern." }),
      z
        .strictObject({
          measure: z.literal("sql"),
          name: z.string().min(1).meta({ title: "Name" }),
          expression: withWidget({ kind: "sql", form: "expression" }).meta({
            title: "Expression",
            description: "True or false, or a number from 0 to 1, for each row: `price < 500000`.",
          }),
        })
        .meta({ title: "Your own, in SQL" }),
    ])
    .meta({ title: "Criterion" });
}

const comparison = z.strictObject({
  more: z.string().meta({ title: "This criterion", description: "By name, such as `completeness of price`." }),
  less: z.string().meta({ title: "Matters more than" }),
  times: z.number().min(1).max(9).meta({ title: "Times", description: "From 1 (equally) to 9 (extremely)." }),
});

/** The `priorities` setting of a node whose input `port` has the columns that the criteria name. */
export function prioritiesOn(port: string): z.ZodType<Priorities> {
  return z
    .strictObject({
      criteria: z.array(criterionOn(port)).max(MOST_CRITERIA).default([]).meta({
        title: "Criteria",
        description: "With none: complete rows, consistent with any reference data.",
      }),
      comparisons: z.array(comparison).default([]).meta({ title: "Comparisons" }),
    })
    .superRefine((priorities, context) => {
      for (const fault of faultsIn(priorities)) context.addIssue({ code: "custom", ...fault });
    })
    .default({ criteria: [], comparisons: [] })
    .meta({ title: "Priorities", widget: { kind: "priorities" } });
}

function* faultsIn({ criteria, comparisons }: Priorities): Generator<{ path: (string | number)[]; message: string }> {
  const names = criteria.map(criterionName);
  for (const [index, name] of names.entries()) {
    if (names.indexOf(name) < index) yield { path: ["criteria", index], message: `"${name}" is listed twice.` };
  }
  const pairs = new Set<string>();
  for (const [index, { more, less }] of comparisons.entries()) {
    const path = ["comparisons", index];
    const pair = JSON.stringify([more, less].sort());
    const stranger = [more, less].find((name) => !names.includes(name));
    if (stranger !== undefined) yield { path, message: `There is no criterion "${stranger}" to compare.` };
    else if (more === less) yield { path, message: `"${more}" is compared with itself.` };
    else if (pairs.has(pair)) yield { path, message: `"${more}" and "${less}" are compared twice.` };
    pairs.add(pair);
  }
}

/** `completeness of price`, or `completeness` for the whole row. */
export function criterionName(criterion: Criterion): string {
  if (criterion.measure === "sql") return criterion.name;
  return criterion.column === undefined ? criterion.measure : `${criterion.measure} of ${criterion.column}`;
}

export type Weights = {
  /** In the order of the criteria. They add up to 1. */
  readonly weights: readonly number[];
  readonly consistencyRatio: number;
  /** Set when the comparisons contradict each other. `implied` is what the others make of the worst one. */
  readonly conflict: { readonly comparison: Comparison; readonly implied: Comparison; readonly message: string } | null;
};

/** Comparisons that name no criterion, as they may while a form is being edited, are passed over. */
export function weighPriorities({ criteria, comparisons }: Priorities): Weights {
  const names = criteria.map(criterionName);
  const usable = comparisons.filter(({ more, less }) => more !== less && names.includes(more) && names.includes(less));
  const { weights, consistencyRatio, conflict } = weigh(
    names.length,
    usable.map(({ more, less, times }) => ({ more: names.indexOf(more), less: names.indexOf(less), times })),
  );
  const worst = conflict && usable[conflict.judgement];
  if (!conflict || !worst) return { weights, consistencyRatio, conflict: null };
  const { more, less } = worst;
  const times = Math.min(9, Math.round(Math.max(conflict.implied, 1 / conflict.implied)));
  const implied = conflict.implied < 1 ? { more: less, less: more, times } : { more, less, times };
  const message = `The comparisons contradict each other. One says that ${comparisonInWords(worst)}, but the others imply that ${comparisonInWords(implied)}.`;
  return { weights, consistencyRatio, conflict: { comparison: worst, implied, message } };
}

export function comparisonInWords({ more, less, times }: Comparison): string {
  return `"${more}" matters ${times === 1 ? "" : `${times} times `}as much as "${less}"`;
}
