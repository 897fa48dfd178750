import { z } from "zod";
import { defineQuestion } from "@/core/question";
import type { RecordId } from "@/core/table";

const recordId = z.object({ source: z.string(), key: z.string() });

function inOrder([a, b]: [RecordId, RecordId]): [RecordId, RecordId] {
  return (a.source === b.source ? a.key <= b.key : a.source < b.source) ? [a, b] : [b, a];
}

const evidence = z.object({
  /** What the bar is called: a column's name, or something else that counts, such as "Better matches". */
  field: z.string(),
  /** The columns that it rests on, if any. */
  columns: z.array(z.string()),
  /** How the two records compare there, in a few words: "same", "one slip apart", "missing". */
  finding: z.string(),
  /** In bits: each one doubles the odds of a match, and a negative one halves them. */
  weight: z.number(),
});

const explanation = z.object({
  /** Both records' cells, as text. `left` is the first record of the pair. */
  cells: z.array(z.object({ column: z.string(), left: z.string().nullable(), right: z.string().nullable() })),
  /** Where the waterfall starts: the log odds, in bits, that two records picked at random match. */
  prior: z.number(),
  /** Added to `prior`, the weights give the log odds of `probability`. */
  evidence: z.array(evidence),
  probability: z.number(),
});

export type Evidence = z.infer<typeof evidence>;

/** Two records side by side, and why they do or do not match. */
export type PairExplanation = z.infer<typeof explanation>;

/** Are these two records the same thing? A decision made in the cluster view takes the same form. */
export const pairQuestion = defineQuestion({
  kind: "pair",
  title: "Record pairs",
  subject: z.object({ records: z.tuple([recordId, recordId]).overwrite(inOrder) }),
  detail: explanation,
  answer: z.object({ match: z.boolean() }),
});
