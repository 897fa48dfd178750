import { z } from "zod";
import { defineQuestion } from "@/core/question";
import { pairQuestion } from "../resolve-entities/questions";

/** A found pair, drawn at random. The matcher's own evidence is not shown, so that it cannot sway the answer. */
export const auditQuestion = defineQuestion({
  kind: "audit",
  title: "Audit of matches",
  subject: pairQuestion.subject,
  detail: z.object({
    /** `left` is the first record of the pair. */
    cells: z.array(z.object({ column: z.string(), left: z.string().nullable(), right: z.string().nullable() })),
  }),
  answer: pairQuestion.answer,
});
