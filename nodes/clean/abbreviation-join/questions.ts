import { z } from "zod";
import { defineRuleQuestion } from "@/core/precedent";
import { defineQuestion } from "@/core/question";

const example = z.object({ left: z.string(), right: z.string(), score: z.number(), evidence: z.string() });

export type PairExample = z.infer<typeof example>;

const LIKELY = 0.5;

/** "Does `short` stand for `long`?" With one of them empty: "May this word be left out?" */
export const abbreviationQuestion = defineRuleQuestion({
  kind: "abbreviation",
  title: "Abbreviations",
  subject: z.strictObject({ short: z.string(), long: z.string() }),
  /** The doubtful pairs that hang on it. */
  detail: z.object({
    pairs: z.int(),
    examples: z.array(example),
    /** The lowest score among those that are not examples. */
    leastUnshown: z.number().optional(),
  }),
  answer: z.strictObject({ apply: z.boolean() }),
  ruleOf: ({ subject }) => [subject.short, subject.long],
  // A word that says nothing in one list can tell names apart in another, so its pairs must be likely anyway.
  appliesAgain: (earlier, { subject, detail }) =>
    Boolean(subject.short && subject.long) ||
    ((detail.leastUnshown ?? 1) >= LIKELY &&
      detail.examples.every(
        ({ left, right, score }) =>
          score >= LIKELY || earlier.detail?.examples.some((seen) => seen.left === left && seen.right === right),
      )),
});

/** "Do these two names mean the same?" It outranks every rule, and stands for all rows that have the names. */
export const namePairQuestion = defineQuestion({
  kind: "name-pair",
  title: "Pairs of names",
  subject: z.strictObject({ left: z.string(), right: z.string() }),
  detail: example.pick({ score: true, evidence: true }),
  answer: z.strictObject({ match: z.boolean() }),
});
