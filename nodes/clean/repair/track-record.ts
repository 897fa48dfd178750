import type { Field } from "../rules/field";
import type { Cells, Fix } from "./fix";

const CONFIRMATIONS = 3;

export function ruleKey({ field, rule }: { field: Field; rule: string }): string {
  return JSON.stringify([field.name, rule]);
}

/** How each rule fared in the rows that a person corrected. That can win it the node's trust, or lose it. */
export class TrackRecord {
  private readonly scores = new Map<string, { right: number; spoilt: number; confirmed: number; missed: number }>();

  constructor(fixes: readonly Fix[], truths: Cells<number>) {
    for (const fix of fixes) {
      const truth = truths.get(fix.field, fix.row);
      if (truth === undefined) continue;
      const score = this.scores.get(ruleKey(fix)) ?? { right: 0, spoilt: 0, confirmed: 0, missed: 0 };
      this.scores.set(ruleKey(fix), score);
      if (truth === fix.after) score.right++;
      else if (fix.sure && truth === fix.field.at(fix.row)) score.spoilt++;
      if (!fix.sure) score[truth === fix.after ? "confirmed" : "missed"]++;
    }
  }

  judge(fix: Fix): Fix {
    const score = this.scores.size > 0 ? this.scores.get(ruleKey(fix)) : undefined;
    if (!score) return fix;
    const { right, spoilt, confirmed, missed } = score;
    if (spoilt > right / 9)
      return { ...fix, sure: false, confidence: Math.min(fix.confidence, (right + 1) / (right + spoilt + 2)) };
    if (fix.sure || confirmed + missed === 0) return fix;
    const confidence = (confirmed + fix.confidence) / (confirmed + missed + 1);
    return { ...fix, confidence, sure: missed === 0 && confirmed >= CONFIRMATIONS };
  }
}
