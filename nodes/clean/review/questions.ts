import { z } from "zod";
import { bareName, defineRuleQuestion, inCommon, isSameTellingName } from "@/core/precedent";
import { defineQuestion } from "@/core/question";

const cell = z.string().nullable();

const example = z.object({ source: z.string(), key: z.string(), before: cell, after: cell, reason: z.string() });

export type ChangeExample = z.infer<typeof example>;

/** An approval carries over only to changes that are about as likely as those that the person saw. */
const CONFIDENCE_SLACK = 0.1;
/** Taken for a rule that was approved without being asked about. */
const UNSHOWN_CONFIDENCE = 0.6;

/** Whether a cleaning rule is to change a column. It stands for every cell that the rule touches, now and later. */
export const changeRuleQuestion = defineRuleQuestion({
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
  ruleOf: ({ subject }) => [bareName(subject.column), subject.rule],
  appliesAgain: (earlier, { subject, detail }) => {
    if (detail.confidence < (earlier.detail?.confidence ?? UNSHOWN_CONFIDENCE) - CONFIDENCE_SLACK) return false;
    const changes = (shown?: typeof detail): string[] =>
      shown?.examples.map(({ before, after }) => JSON.stringify([before, after])) ?? [];
    return (
      isSameTellingName(earlier.subject.column, subject.column) ||
      inCommon(changes(earlier.detail), changes(detail)) >= 2
    );
  },
});

/** A verdict on one cell, which outranks that on its rule. It is never asked. A rejected cell keeps `before`, whatever is proposed. */
export const changeVerdict = defineQuestion({
  kind: "change",
  title: "Single changes",
  subject: z.strictObject({ source: z.string(), key: z.string(), column: z.string(), before: cell, after: cell }),
  /** `table` is set if the node ran on each of several. */
  detail: z.object({ rule: z.string(), reason: z.string(), table: z.string().optional() }),
  answer: z.strictObject({ apply: z.boolean() }),
});
