import { z } from "zod";
import { bareName, inCommon, isSameTellingName } from "@/core/precedent";
import { defineQuestion } from "@/core/question";

const share = z.number().min(0).max(1);

/** How alike two columns are in each respect. Null where there is nothing to compare. */
const evidence = z.object({
  name: share.nullable(),
  /** Shared values and words. */
  values: share.nullable(),
  format: share.nullable(),
  /** Lengths, magnitudes and how often values repeat. */
  distribution: share.nullable(),
  /** Set when the evidence comes from another source's column, which feeds the target column. */
  via: z.object({ source: z.string(), column: z.string() }).nullable(),
});

const candidate = z.object({
  target: z.string(),
  score: share,
  evidence,
  /** The evidence in a sentence. */
  reason: z.string(),
});

export type Evidence = z.infer<typeof evidence>;
export type Candidate = z.infer<typeof candidate>;

/** "Which target column does this column feed?" */
export const columnQuestion = defineQuestion({
  kind: "column",
  title: "Column matches",
  /** `targetTable` is null when the target is proposed from the sources. */
  subject: z.object({ source: z.string(), column: z.string(), targetTable: z.string().nullable() }),
  detail: z.object({
    samples: z.array(z.string()),
    /** The match in doubt first, then the alternatives, each with values of its target column. */
    candidates: z.array(candidate.extend({ samples: z.array(z.string()) })),
    /** Every column that the answer may name. */
    targets: z.array(z.string()),
    /** Those that other columns of the same source feed. */
    taken: z.array(z.string()).optional(),
  }),
  /** Null is "none of them". In a proposed target, the column then stays as a column of its own. */
  answer: z.strictObject({ target: z.string().min(1).nullable() }),
  precedents: {
    atStake: ({ subject, detail }) => (detail?.targets ?? []).map((target) => feeds(subject.column, target)),
    ruling: ({ subject: { column }, detail }, { target }) => ({
      approved: target === null ? [] : [feeds(column, target)],
      rejected: (detail?.candidates ?? [])
        .filter((shown) => shown.target !== target)
        .map((shown) => feeds(column, shown.target)),
    }),
    carryOver(earlier, { subject, detail }) {
      const isChosen = (name: string): boolean => bareName(name) === bareName(earlier.answer.target ?? "");
      const target = detail.targets.find(isChosen);
      if (!target || (detail.taken?.includes(target) && !earlier.detail?.taken?.some(isChosen))) return undefined;
      const seen = earlier.detail?.samples ?? [];
      const isClear = isSameTellingName(earlier.subject.column, subject.column)
        ? !earlier.detail || inCommon(seen.map(makeUp), detail.samples.map(makeUp)) > 0
        : inCommon(seen.filter(hasWord), detail.samples) >= 2;
      return isClear ? { target } : undefined;
    },
  },
});

function feeds(column: string, target: string): string[] {
  return [bareName(column), bareName(target)];
}

function hasWord(value: string): boolean {
  return /\p{L}{3}/u.test(value);
}

/** Whether a value has letters, digits, or an at sign. */
function makeUp(value: string): string {
  return [/\p{L}/u, /\d/, /@/].map((part) => part.test(value)).join();
}
