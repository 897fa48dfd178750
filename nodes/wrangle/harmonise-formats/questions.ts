import { z } from "zod";
import { defineQuestion } from "@/core/question";

/** "Should this source column be rewritten?" It is never put in the inbox: the node's own tab decides it. */
export const transformationQuestion = defineQuestion({
  kind: "transformation",
  title: "Transformations",
  subject: z.object({ source: z.string(), column: z.string() }),
  detail: z.object({ program: z.string() }),
  answer: z.strictObject({ apply: z.boolean() }),
});
