import type { Json } from "./json";
import type { Case, Rule } from "./precedent";
import type { Decision, Doubt, QuestionKind } from "./question";

/** A decision, with what the person saw. */
export type Decided = Pick<Decision, "subject" | "answer"> & { readonly detail: Json };

export interface Reuse<Earlier> {
  readonly answer: NonNullable<Decision["answer"]>;
  readonly origin: Earlier;
  /** The rules that the answer approves. */
  readonly rules: readonly string[];
}

/** The rules that a decision approves and rejects, each as a text that no other rule of any kind has. */
export function rulingOf(kind: QuestionKind, decided: Decided): { approved: string[]; rejected: string[] } {
  const { approved = [], rejected = [] } =
    (decided.answer && kind.precedents?.ruling(caseOf(kind, decided), decided.answer)) ?? {};
  return { approved: named(kind, approved), rejected: named(kind, rejected) };
}

/**
 * Gives a function that answers a question from people's earlier decisions of its kind, the latest first. It gives
 * nothing if those that apply disagree, or if the answer would approve a rule that has been objected to.
 */
export function reuser<Earlier extends Decided>(
  kind: QuestionKind,
  earlier: readonly Earlier[],
  objections: ReadonlySet<string>,
): (asked: Doubt) => Reuse<Earlier> | undefined {
  const approvals = new Map<string, Earlier[]>();
  for (const decided of earlier) {
    for (const rule of rulingOf(kind, decided).approved) {
      const others = approvals.get(rule);
      if (others) others.push(decided);
      else approvals.set(rule, [decided]);
    }
  }
  return (asked) => {
    const related = named(kind, kind.precedents?.atStake(asked) ?? []).flatMap((rule) => approvals.get(rule) ?? []);
    const [first, ...others] = [...new Set(related)].flatMap((origin) => {
      const answer =
        origin.answer && kind.precedents?.carryOver({ ...caseOf(kind, origin), answer: origin.answer }, asked);
      return answer ? { answer, origin } : [];
    });
    if (!first || others.some(({ answer }) => gist(answer) !== gist(first.answer))) return undefined;
    const rules = rulingOf(kind, { ...asked, answer: first.answer }).approved;
    return rules.some((rule) => objections.has(rule)) ? undefined : { ...first, rules };
  };
}

/** A flag that is false says the same as one that is left out. */
function gist(answer: object): string {
  return JSON.stringify(Object.entries(answer).filter(([, value]) => value !== false && value !== undefined));
}

function caseOf(kind: QuestionKind, { subject, detail }: Decided): Case<Decision["subject"], Json> {
  return { subject, detail: kind.detail.safeParse(detail).data };
}

function named({ kind }: QuestionKind, rules: readonly Rule[]): string[] {
  return rules.map((rule) => JSON.stringify([kind, ...rule]));
}
