import { z } from "zod";
import { defineQuestion } from "@/core/question";

const example = z.object({ left: z.string(), right: z.string(), score: z.number(), evidence: z.string() });

export type PairExample = z.infer<typeof example>;

/** "Does `short` stand for `long`?" With one of them empty: "May this word be left out?" */
export const abbreviationQuestion = defineQuestion({
  kind: "abbreviation",
  title: "Abbreviations",
  subject: z.strictObject({ short: z.string(), long: z.string() }),
  /** The doubtful pairs that hang on it. */
  detail: z.object({ pairs: z.int(), examples: z.array(example) }),
  answer: z.strictObject({ apply: z.boolean() }),
});

/** "Do these two names mean the same?" It outranks every rule, and stands for all rows that have the names. */
export const namePairQuestion = defineQuestion({
  kind: "name-pair",
  title: "Pairs of names",
  subject: z.strictObject({ left: z.string(), right: z.string() }),
  detail: example.pick({ score: true, evidence: true }),
  answer: z.strictObject({ match: z.boolean() }),
});
