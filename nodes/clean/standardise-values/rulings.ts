import { UserError } from "@/core/errors";
import type { Review } from "@/engine/runner";
import { changeRuleQuestion } from "../review/questions";
import { clusterQuestion } from "./questions";

export interface Ruling {
  readonly winner: string;
  readonly likeness: "mapping" | "decided" | "winner";
  /** Set when the spelling was left out of that winner's cluster, and stays as it is. */
  readonly apart?: boolean;
}

/** What is settled, by spelling. */
export type Rulings = ReadonlyMap<string, Ruling>;

export interface MappingEntry {
  readonly from: string;
  readonly to: string;
}

/** What the Changes tab calls the changes of one cluster. */
export function ruleFor(winner: string): string {
  return `Write "${winner}"`;
}

function winnerIn(rule: string): string | undefined {
  return /^Write "(.*)"$/s.exec(rule)?.[1];
}

/** People outrank the mapping. Of two decisions, that on more spellings is the later: its cluster had grown. */
export function rulingsOf(mapping: readonly MappingEntry[], review: Review, column: string): Rulings {
  const rulings = new Map<string, Ruling>();
  for (const { from, to } of mapping) {
    const earlier = rulings.get(from)?.winner ?? to;
    if (earlier !== to)
      throw new UserError(`The mapping turns "${from}" into both "${earlier}" and "${to}". Keep one.`);
    rulings.set(from, { winner: to, likeness: "mapping" });
  }
  const decisions = review
    .decisions(clusterQuestion)
    .filter(({ subject }) => subject.column === column)
    .sort((a, b) => a.subject.values.length - b.subject.values.length);
  for (const { subject, answer } of decisions) {
    if (!answer) continue;
    const apart = new Set(answer.apart);
    for (const value of subject.values) {
      const isWinner = value === answer.write;
      rulings.set(value, { winner: answer.write, likeness: "decided", apart: apart.has(value) && !isWinner });
    }
  }
  // A rejection is filed under the winner, which must therefore stay the winner when another spelling overtakes it.
  for (const { subject, answer } of review.decisions(changeRuleQuestion)) {
    const winner = subject.column === column && answer?.apply === false ? winnerIn(subject.rule) : undefined;
    if (winner !== undefined && !rulings.has(winner)) rulings.set(winner, { winner, likeness: "winner" });
  }
  for (const { winner } of [...rulings.values()])
    if ((rulings.get(winner)?.winner ?? winner) === winner) rulings.set(winner, { winner, likeness: "winner" });
  return rulings;
}
