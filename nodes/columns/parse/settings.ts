import { z } from "zod";
import { columnOf } from "@/core/settings";
import { dateOrder, decimal } from "../../read/settings";

const column = columnOf("table").meta({ title: "Column" });

const numeric = {
  column,
  decimal: decimal.meta({
    ...decimal.meta(),
    description: "Needed only when the column does not show which it is.",
    advanced: false,
  }),
  unit: z
    .string()
    .min(1)
    .optional()
    .meta({ title: "Unit", description: "Text to ignore before or after the number, such as kg or EUR." }),
};

const temporal = {
  column,
  dateOrder: dateOrder.meta({
    ...dateOrder.meta(),
    description: "Needed when the column does not show which it is, and for years of two digits (1969 to 2068).",
    advanced: false,
  }),
  format: z.string().min(1).optional().meta({
    title: "Format",
    description: "For an unusual spelling: strptime's codes, such as %A %d %B %Y.",
    advanced: true,
  }),
  counted: z
    .enum(["spreadsheet-days", "unix-seconds", "unix-milliseconds"])
    .optional()
    .meta({
      title: "Numbers are",
      labels: {
        "spreadsheet-days": "A spreadsheet's day numbers (45000)",
        "unix-seconds": "Seconds since 1970",
        "unix-milliseconds": "Milliseconds since 1970",
      },
      advanced: true,
    }),
};

const words = (title: string, usual: string[]): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string().min(1)).min(1).default(usual).meta({ title });

export const parsing = z.discriminatedUnion("as", [
  z.strictObject({ as: z.literal("number"), ...numeric }).meta({ title: "Number" }),
  z.strictObject({ as: z.literal("integer"), ...numeric }).meta({ title: "Whole number" }),
  z.strictObject({ as: z.literal("date"), ...temporal }).meta({ title: "Date" }),
  z.strictObject({ as: z.literal("timestamp"), ...temporal }).meta({ title: "Date and time" }),
  z.strictObject({ as: z.literal("time"), column }).meta({ title: "Time of day" }),
  z
    .strictObject({
      as: z.literal("boolean"),
      column,
      yes: words("Words for yes", ["true", "yes", "t", "y", "1"]),
      no: words("Words for no", ["false", "no", "f", "n", "0"]),
    })
    .meta({ title: "Yes or no" }),
  z.strictObject({ as: z.literal("text"), column }).meta({ title: "Text" }),
]);

export type Parsing = z.output<typeof parsing>;

/** What each kind of value is called in a sentence, and its type, unless that depends on the values. */
export const TARGETS: Readonly<Record<Parsing["as"], { noun: string; type?: string }>> = {
  number: { noun: "a number" },
  integer: { noun: "a whole number", type: "BIGINT" },
  date: { noun: "a date", type: "DATE" },
  timestamp: { noun: "a date and time", type: "TIMESTAMP" },
  time: { noun: "a time of day", type: "TIME" },
  boolean: { noun: "a yes or a no", type: "BOOLEAN" },
  text: { noun: "text", type: "VARCHAR" },
};
