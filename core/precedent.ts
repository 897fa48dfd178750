import type { Json } from "./json";
import type { QuestionKind } from "./question";

/** A question, as far as it is known. A decision that nobody asked for may have no detail. */
export type Case<Subject, Detail> = { readonly subject: Subject; readonly detail?: Detail };

type Asked<Subject, Detail> = { readonly subject: Subject; readonly detail: Detail };

/** Names a rule in terms that hold in any project, and so without the name of a node, a table or a file. */
export type Rule = readonly Json[];

/** How answers to one kind of question carry over to other projects. A kind without this is always asked. */
export interface Precedents<Subject, Detail, Answer> {
  /** The rules that an answer could approve. Only a decision that approved one of them is looked at. */
  atStake(asked: Case<Subject, Detail>): readonly Rule[];
  ruling(asked: Case<Subject, Detail>, answer: Answer): { approved: readonly Rule[]; rejected: readonly Rule[] };
  /** The answer that follows from an earlier one, if that clearly applies. */
  carryOver(
    earlier: Case<Subject, Detail> & { readonly answer: Answer },
    asked: Asked<Subject, Detail>,
  ): Answer | undefined;
}

/** A kind that asks whether to apply one rule. An approval is reused as it was given. */
export function defineRuleQuestion<Subject, Detail, Answer extends { readonly apply: boolean }>({
  ruleOf,
  appliesAgain,
  ...kind
}: Omit<QuestionKind<Subject, Detail, Answer>, "precedents"> & {
  /** Nothing for a rule that is never reused. */
  ruleOf: (asked: NoInfer<Case<Subject, Detail>>) => Rule | undefined;
  appliesAgain: (earlier: NoInfer<Case<Subject, Detail>>, asked: NoInfer<Asked<Subject, Detail>>) => boolean;
}): QuestionKind<Subject, Detail, Answer> {
  const atStake = (asked: Case<Subject, Detail>): Rule[] => [ruleOf(asked)].filter((rule) => rule !== undefined);
  const precedents: Precedents<Subject, Detail, Answer> = {
    atStake,
    ruling: (asked, { apply }) => ({ approved: apply ? atStake(asked) : [], rejected: apply ? [] : atStake(asked) }),
    carryOver: (earlier, asked) => (appliesAgain(earlier, asked) ? earlier.answer : undefined),
  };
  return { ...kind, precedents };
}

/** A column's name without letter case, spaces and punctuation: `Post Code` is `post_code`. */
export function bareName(column: string): string {
  return column.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || column;
}

const VAGUE =
  /^(\p{L}{0,2}|name|title|label|key|code|ref|number|num|value|val|amount|count|total|score|type|kind|class|category|group|status|state|date|time|text|data|info|notes?|comments?|description|desc|item|col|column|field|var|unnamed|other|misc)\p{N}*$/u;

/** Whether two columns have one name, and one that says what they hold, as `id`, `name` or `column3` does not. */
export function isSameTellingName(one: string, other: string): boolean {
  return bareName(one) === bareName(other) && !VAGUE.test(bareName(one));
}

/** How many different values two lists have in common. */
export function inCommon(some: readonly string[], others: readonly string[]): number {
  return new Set(some.filter((value) => others.includes(value))).size;
}
