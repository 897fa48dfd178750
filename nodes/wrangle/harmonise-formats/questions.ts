import { z } from "zod";
import { bareName, defineRuleQuestion, isSameTellingName } from "@/core/precedent";

/** "Should this source column be rewritten?" It is never put in the inbox: the node's own tab decides it. */
export const transformationQuestion = defineRuleQuestion({
  kind: "transformation",
  title: "Transformations",
  subject: z.object({ source: z.string(), column: z.string() }),
  detail: z.object({ program: z.string() }),
  answer: z.strictObject({ apply: z.boolean() }),
  ruleOf: ({ subject, detail }) => detail && [bareName(subject.column), detail.program],
  appliesAgain: (earlier, { subject }) => isSameTellingName(earlier.subject.column, subject.column),
});
