import { z } from "zod";
import { defineQuestion } from "@/core/question";

const share = z.number().min(0).max(1);

/** How alike two columns are in each respect. Null where there is nothing to compare. */
const evidence = z.object({
  name: share.nullable(),
  /** Shared values and words. */
  values: share.nullable(),
  format: share.nullable(),
  /** Lengths, magnitudes and how often values repeat. */
  distribution: share.nullable(),
  /** Set when the evidence comes from another source's column, which feeds the target column. */
  via: z.object({ source: z.string(), column: z.string() }).nullable(),
});

const candidate = z.object({
  target: z.string(),
  score: share,
  evidence,
  /** The evidence in a sentence. */
  reason: z.string(),
});

export type Evidence = z.infer<typeof evidence>;
export type Candidate = z.infer<typeof candidate>;

/** "Which target column does this column feed?" */
export const columnQuestion = defineQuestion({
  kind: "column",
  title: "Column matches",
  /** `targetTable` is null when the target is proposed from the sources. */
  subject: z.object({ source: z.string(), column: z.string(), targetTable: z.string().nullable() }),
  detail: z.object({
    samples: z.array(z.string()),
    /** The match in doubt first, then the alternatives, each with values of its target column. */
    candidates: z.array(candidate.extend({ samples: z.array(z.string()) })),
    /** Every column that the answer may name. */
    targets: z.array(z.string()),
  }),
  /** Null is "none of them". In a proposed target, the column then stays as a column of its own. */
  answer: z.strictObject({ target: z.string().min(1).nullable() }),
});
