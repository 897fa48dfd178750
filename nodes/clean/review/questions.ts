import { z } from "zod";
import { defineQuestion } from "@/core/question";

const cell = z.string().nullable();

const example = z.object({ source: z.string(), key: z.string(), before: cell, after: cell, reason: z.string() });

export type ChangeExample = z.infer<typeof example>;

/** Whether a cleaning rule is to change a column. It stands for every cell that the rule touches, now and later. */
export const changeRuleQuestion = defineQuestion({
  kind: "change-rule",
  title: "Suggested changes",
  subject: z.strictObject({ column: z.string(), rule: z.string() }),
  detail: z.object({
    /** The changes that wait for this answer, and those that were made without it. */
    suggested: z.number(),
    applied: z.number(),
    confidence: z.number(),
    examples: z.array(example),
  }),
  /** `keepSure` turns down only the doubtful changes. */
  answer: z.strictObject({ apply: z.boolean(), keepSure: z.boolean().optional() }),
});

/** A verdict on one cell, which outranks that on its rule. It is never asked. A rejected cell keeps `before`, whatever is proposed. */
export const changeVerdict = defineQuestion({
  kind: "change",
  title: "Single changes",
  subject: z.strictObject({ source: z.string(), key: z.string(), column: z.string(), before: cell, after: cell }),
  detail: z.object({ rule: z.string(), reason: z.string() }),
  answer: z.strictObject({ apply: z.boolean() }),
});
