import { z } from "zod";
import { defineQuestion } from "@/core/question";

/** A sign-off holds for one node, one wording of the request, and one exact table. */
export const approvalQuestion = defineQuestion({
  kind: "approval",
  title: "Sign-offs",
  subject: z.strictObject({
    /** The id of the node that asks, so that two sign-offs of one table are two questions. */
    gate: z.string(),
    request: z.string(),
    table: z.string(),
    /** Of the stored table. The screen can show all its rows by this. */
    digest: z.string(),
    /** How often this sign-off has been skipped. */
    skipped: z.int().min(0),
  }),
  detail: z.strictObject({
    rows: z.int(),
    columns: z.array(z.strictObject({ name: z.string(), type: z.string() })),
    /** The first rows, as text, with long cells cut. */
    preview: z.array(z.array(z.string().nullable())),
  }),
  answer: z.strictObject({ approved: z.boolean(), note: z.string().max(2000).optional() }),
});

export type ApprovalDetail = z.output<typeof approvalQuestion.detail>;
