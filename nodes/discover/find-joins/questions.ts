import { z } from "zod";
import { defineQuestion } from "@/core/question";

const joinSubject = z.object({
  table: z.string(),
  columns: z.array(z.string()).min(1),
  referencedTable: z.string(),
  referencedColumns: z.array(z.string()).min(1),
});

/** The label of the weight that every join starts with. */
export const PRIOR = "Start";

const joinEvidence = z.object({
  score: z.number(),
  reason: z.string(),
  containment: z.number(),
  coverage: z.number(),
  /** What speaks for the join and against it, in bits of log odds. */
  weights: z.array(z.object({ label: z.string(), bits: z.number() })),
  samples: z.array(z.string()),
  referencedSamples: z.array(z.string()),
});

export type JoinSubject = z.infer<typeof joinSubject>;
export type JoinEvidence = z.infer<typeof joinEvidence>;

/** "Do these columns refer to that table?" */
export const joinQuestion = defineQuestion({
  kind: "join",
  title: "Joins",
  subject: joinSubject,
  detail: joinEvidence,
  answer: z.strictObject({ join: z.boolean() }),
});
