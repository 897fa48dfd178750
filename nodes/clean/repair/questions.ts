import { z } from "zod";
import { defineQuestion } from "@/core/question";

const text = z.string().nullable();

const cell = z.object({
  column: z.string(),
  /** Whether this cell is one reason why the row was chosen. */
  doubted: z.boolean(),
  /** What the node has made of it or would, and why. */
  proposal: z.object({ value: text, reason: z.string(), sure: z.boolean() }).nullable(),
});

export type AskedCell = z.infer<typeof cell>;

/** "What should this row say?" A column that the answer leaves out is left to the node. */
export const rowQuestion = defineQuestion({
  kind: "row",
  title: "Rows to correct",
  subject: z.object({
    records: z.array(z.object({ source: z.string(), key: z.string() })).length(1),
    /** The row as it was. A correction never overwrites a later value, and still teaches once the row is gone. */
    cells: z.record(z.string(), text),
  }),
  detail: z.object({ cells: z.array(cell) }),
  answer: z.strictObject({ values: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).nullable()) }),
});
