import { z } from "zod";
import { columnOf, withWidget } from "@/core/settings";
import { condition } from "../../rows/conditions/settings";

const name = z.string().min(1).meta({ title: "Name", description: "The name of an existing column replaces it." });
const column = columnOf("table").meta({ title: "Column" });
const columns = z.array(columnOf("table")).min(1).meta({ title: "Columns" });
const within = z.array(columnOf("table")).default([]).meta({ title: "Within each group of" });

const operand = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("column"), column }).meta({ title: "A column" }),
  z
    .strictObject({ kind: z.literal("number"), number: z.number().meta({ title: "Number" }) })
    .meta({ title: "A number" }),
]);

const operator = z
  .enum(["add", "subtract", "multiply", "divide"])
  .meta({ title: "Operation", labels: { add: "+", subtract: "−", multiply: "×", divide: "÷" } });

const part = z.enum(["year", "quarter", "month", "week", "day", "weekday", "hour", "date", "year-month"]).meta({
  title: "Part",
  labels: {
    year: "Year",
    quarter: "Quarter",
    month: "Month",
    week: "ISO week",
    day: "Day of the month",
    weekday: "Day of the week (Monday is 1)",
    hour: "Hour",
    date: "The date without its time",
    "year-month": "Year and month (2025-12)",
  },
});

const rule = z.strictObject({
  when: z.array(condition).min(1).meta({ title: "When all of these hold" }),
  value: z.string().meta({ title: "Value" }),
});

export const formula = z.discriminatedUnion("kind", [
  z
    .strictObject({
      kind: z.literal("expression"),
      name,
      expression: withWidget({ kind: "sql", form: "expression" }).meta({
        title: "Expression",
        description: "In DuckDB's dialect. It can use the columns made above it.",
      }),
    })
    .meta({ title: "SQL expression" }),
  z
    .strictObject({
      kind: z.literal("arithmetic"),
      name,
      column,
      operator,
      by: operand.meta({ title: "With" }),
      decimals: z.int().min(0).max(15).optional().meta({ title: "Round to this many decimals" }),
    })
    .meta({ title: "Arithmetic" }),
  z
    .strictObject({
      kind: z.literal("combine"),
      name,
      columns,
      separator: z.string().default(" ").meta({ title: "Separator", description: "Empty cells are left out." }),
    })
    .meta({ title: "Combine as text" }),
  z
    .strictObject({
      kind: z.literal("rules"),
      name,
      rules: z.array(rule).min(1).meta({ title: "Rules", description: "The first rule that holds gives the value." }),
      otherwise: z.string().optional().meta({
        title: "Otherwise",
        description: "If not given, a replaced column keeps its value and a new one is empty.",
      }),
    })
    .meta({ title: "If, then" }),
  z
    .strictObject({ kind: z.literal("constant"), name, value: z.string().meta({ title: "Text" }) })
    .meta({ title: "The same text in every row" }),
  z.strictObject({ kind: z.literal("first-filled"), name, columns }).meta({ title: "The first that is not empty" }),
  z.strictObject({ kind: z.literal("date-part"), name, column, part }).meta({ title: "Part of a date" }),
  z
    .strictObject({
      kind: z.literal("days-between"),
      name,
      from: column.meta({ title: "From" }),
      to: column.meta({ title: "To" }),
    })
    .meta({ title: "Days between two dates" }),
  z.strictObject({ kind: z.literal("fill-down"), name, column, within }).meta({ title: "Fill empty cells from above" }),
  z.strictObject({ kind: z.literal("running-total"), name, column, within }).meta({ title: "Running total" }),
  z.strictObject({ kind: z.literal("row-number"), name, within }).meta({ title: "Row number" }),
]);

export type Formula = z.output<typeof formula>;
