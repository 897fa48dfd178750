import { z } from "zod";
import { bareName, isSameTellingName } from "@/core/precedent";
import { defineQuestion } from "@/core/question";

const member = z.object({
  value: z.string(),
  count: z.int(),
  /** In words. */
  why: z.string(),
  confidence: z.number(),
  standing: z.enum(["winner", "merged", "suggested", "apart"]),
});

const cluster = z.object({ winner: z.string(), members: z.array(member) });

export type Member = z.infer<typeof member>;
export type Cluster = z.infer<typeof cluster>;

const values = z.array(z.string()).overwrite((list) => [...new Set(list)].sort());

const SHORTEST_WORD = 4;

/** "Which of these are one value, and how is it written?" A cluster that gains a doubtful spelling is asked about again. */
export const clusterQuestion = defineQuestion({
  kind: "value-cluster",
  title: "Clusters of spellings",
  subject: z.strictObject({ column: z.string(), values }),
  detail: cluster,
  /** The values in `apart` stay as they are. All others become `write`. */
  answer: z.strictObject({ write: z.string().min(1), apart: values }),
  precedents: {
    atStake: ({ subject }) => subject.values.map((value) => [value]),
    ruling({ subject }, { write, apart }) {
      const merged = subject.values.filter((value) => value === write || !apart.includes(value));
      return {
        approved: merged.some((value) => value !== write) ? merged.map((value) => [value]) : [],
        rejected: apart.filter((value) => value !== write).map((value) => [value]),
      };
    },
    // The winner and every spelling in doubt must have been merged before. Short codes mean different things in different columns.
    carryOver({ subject: { column, values: seen }, answer: { write, apart } }, { subject, detail }) {
      const standing = (...wanted: Member["standing"][]): string[] =>
        detail.members.filter((each) => wanted.includes(each.standing)).map(({ value }) => value);
      const inDoubt = standing("winner", "suggested");
      const wasMerged = (value: string): boolean => value === write || (seen.includes(value) && !apart.includes(value));
      const isClear =
        isSameTellingName(column, subject.column) || inDoubt.every((value) => bareName(value).length >= SHORTEST_WORD);
      return isClear && inDoubt.every(wasMerged) ? { write, apart: standing("apart").sort() } : undefined;
    },
  },
});

export type ClusterAnswer = z.infer<typeof clusterQuestion.answer>;

export function subjectOf(column: string, { members }: Cluster): { column: string; values: string[] } {
  return { column, values: members.map(({ value }) => value).sort() };
}

/** The node's own judgement. It takes in the suggested spellings that have at least this confidence. */
export function judgementOf({ winner, members }: Cluster, leastConfidence: number): ClusterAnswer {
  const isOut = ({ standing, confidence }: Member): boolean =>
    standing === "apart" || (standing === "suggested" && confidence < leastConfidence);
  return { write: winner, apart: members.flatMap((each) => (isOut(each) ? each.value : [])).sort() };
}

export function isSameAnswer(a: ClusterAnswer, b: ClusterAnswer): boolean {
  return a.write === b.write && a.apart.length === b.apart.length && a.apart.every((value) => b.apart.includes(value));
}
