import { z } from "zod";
import { columnOf, withWidget } from "@/core/settings";

const column = columnOf("table").meta({ title: "Column" });
const value = z.string().meta({ title: "Value", description: "Write numbers as 1234.5, and dates as 2025-12-31." });
const ignoreCase = z.boolean().default(false).meta({ title: "Ignore letter case" });
const values = z.array(z.string()).min(1).meta({ title: "Values" });
const text = z.string().min(1).meta({ title: "Text" });
const pattern = text.meta({
  title: "Pattern",
  description: "A regular expression. Put ^ and $ around it to match the whole cell.",
});

/** What each test says of a cell. */
export const TESTS = {
  equals: "is",
  "not-equals": "is not",
  less: "is less than",
  "at-most": "is at most",
  greater: "is greater than",
  "at-least": "is at least",
  between: "is between",
  "one-of": "is one of",
  "not-one-of": "is none of",
  contains: "contains",
  "not-contains": "does not contain",
  "starts-with": "starts with",
  "ends-with": "ends with",
  matches: "matches the pattern",
  "not-matches": "does not match the pattern",
  empty: "is empty",
  "not-empty": "is not empty",
  compare: "compares with another column",
  expression: "SQL expression",
} as const;

function variant<Test extends keyof typeof TESTS, Shape extends z.ZodRawShape>(
  test: Test,
  shape: Shape,
): z.ZodObject<z.util.Writeable<{ test: z.ZodLiteral<Test> } & Shape>, z.core.$strict> {
  return z.strictObject({ test: z.literal(test), ...shape }).meta({ title: TESTS[test] });
}

const operator = z
  .enum(["equals", "not-equals", "less", "at-most", "greater", "at-least"])
  .default("equals")
  .meta({ title: "Comparison", labels: TESTS });

/** A test of a row, as the filter, derive and check nodes take it. */
export const condition = z
  .discriminatedUnion("test", [
    variant("equals", { column, value, ignoreCase }),
    variant("not-equals", { column, value, ignoreCase }),
    variant("less", { column, value }),
    variant("at-most", { column, value }),
    variant("greater", { column, value }),
    variant("at-least", { column, value }),
    variant("between", {
      column,
      from: value.meta({ title: "From" }),
      to: value.meta({ title: "Up to and including" }),
    }),
    variant("one-of", { column, values, ignoreCase }),
    variant("not-one-of", { column, values, ignoreCase }),
    variant("contains", { column, value: text, ignoreCase }),
    variant("not-contains", { column, value: text, ignoreCase }),
    variant("starts-with", { column, value: text, ignoreCase }),
    variant("ends-with", { column, value: text, ignoreCase }),
    variant("matches", { column, value: pattern, ignoreCase }),
    variant("not-matches", { column, value: pattern, ignoreCase }),
    variant("empty", { column }),
    variant("not-empty", { column }),
    variant("compare", { column, operator, other: columnOf("table").meta({ title: "Other column" }) }),
    variant("expression", {
      expression: withWidget({ kind: "sql", form: "expression" }).meta({ title: "Expression" }),
    }),
  ])
  .meta({ title: "Condition" });

export type Condition = z.output<typeof condition>;

/** A condition in words: `age is between 0 and 120`. */
export function describeCondition(given: Condition): string {
  if (given.test === "expression") return given.expression;
  if (given.test === "compare") return `${given.column} ${TESTS[given.operator]} ${given.other}`;
  const start = `${given.column} ${TESTS[given.test]}`;
  if (given.test === "between") return `${start} ${given.from} and ${given.to}`;
  if ("values" in given) return `${start} ${given.values.join(", ")}`;
  return "value" in given ? `${start} ${given.value}` : start;
}
