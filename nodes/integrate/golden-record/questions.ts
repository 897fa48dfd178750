import { z } from "zod";
import { bareName, defineRuleQuestion, inCommon, isSameTellingName } from "@/core/precedent";
import { defineQuestion } from "@/core/question";

const record = z.object({ source: z.string(), key: z.string() });

const spellingRule = z.object({
  rule: z.enum([
    "abbreviation",
    "replacement",
    "initial",
    "order",
    "case",
    "accents",
    "punctuation",
    "layout",
    "offset",
  ]),
  /** The words themselves (`St`, `Street`), or a pattern (`Last, First`, `999-999-9999`, `1 year later`). */
  from: z.string(),
  to: z.string(),
});

export type SpellingRule = z.infer<typeof spellingRule>;

/** "Are these the same value, better written this way?" */
export const spellingQuestion = defineRuleQuestion({
  kind: "spelling",
  title: "Variant spellings",
  subject: spellingRule.extend({ column: z.string() }),
  detail: z.object({
    /** How many entities have both spellings. */
    entities: z.int(),
    examples: z.array(z.object({ from: z.string(), to: z.string() })),
  }),
  /** `reverse` agrees that they are the same, and prefers the `from` spelling. */
  answer: z.strictObject({ apply: z.boolean(), reverse: z.boolean().optional() }),
  // An offset is a fault of one source, and no way of spelling.
  ruleOf: ({ subject: { rule, from, to } }) => (rule === "offset" ? undefined : [rule, from, to]),
  appliesAgain: (earlier, { subject, detail }) => {
    const spellings = (shown?: typeof detail): string[] => shown?.examples.map(({ from }) => from) ?? [];
    // The rule names its words, and entities here have both.
    if (subject.rule === "abbreviation") return true;
    if (subject.rule === "replacement" && bareName(earlier.subject.column) === bareName(subject.column)) return true;
    return (
      isSameTellingName(earlier.subject.column, subject.column) ||
      inCommon(spellings(earlier.detail), spellings(detail)) >= 2
    );
  },
});

const cell = z.object({ entity: z.string(), column: z.string() });

const cellAnswer = z.strictObject({
  /** Null empties the cell. */
  value: z.string().nullable(),
  /** Records of the entity. With them, the value follows the entity even if its id changes. */
  records: z.array(record).optional(),
});

/** "Which of these values is right?" Asked only when the `checks` setting is raised. */
export const valueQuestion = defineQuestion({
  kind: "value",
  title: "Conflicting values",
  subject: cell,
  detail: z.object({
    /** The entity's other golden values, to recognise it by. */
    context: z.array(z.object({ column: z.string(), value: z.string() })),
    offers: z.array(z.object({ value: z.string(), sources: z.array(z.string()), weight: z.number() })),
  }),
  answer: cellAnswer,
});

/** A cell set by hand. Nobody asks for it: the grid records it, and takes it back by removing the decision. */
export const cellOverride = defineQuestion({
  kind: "cell",
  title: "Cells set by hand",
  subject: cell,
  detail: z.object({ previous: z.string().nullable() }),
  answer: cellAnswer,
});
