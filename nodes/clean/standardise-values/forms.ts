import { grouped } from "@/algorithms/grouping";
import { labelsOf, polishOf, spaced, wordsOfValue } from "./fingerprint";
import type { Likeness } from "./report";

export interface Spelling {
  readonly value: string;
  readonly count: number;
}

/** The spellings that have one fingerprint. */
export interface Form {
  readonly words: readonly string[];
  /** The words, with a space between. */
  readonly text: string;
  readonly labels: string;
  /** The best first. */
  readonly spellings: readonly Spelling[];
  readonly count: number;
  /** Whether a person or a mapping has settled one of its spellings. Such a form never joins another. */
  readonly isSettled: boolean;
}

/** Why one form may be another's variant. */
export interface Link {
  readonly likeness: Likeness;
  readonly confidence: number;
  readonly sure: boolean;
}

/** Settled forms first, and then the commonest: a form can only join one that comes before it. */
export function formsOf(spellings: readonly Spelling[], settled: ReadonlySet<string>): Form[] {
  const isTidy = ({ value }: Spelling): number => Number(spaced(value) === value);
  const better = (a: Spelling, b: Spelling): number =>
    isTidy(b) - isTidy(a) || b.count - a.count || polishOf(b.value) - polishOf(a.value) || (a.value < b.value ? -1 : 1);
  const forms = [...grouped(spellings, ({ value }) => wordsOfValue(value).join(" "))].map(([text, alike]): Form => {
    const words = text.split(" ");
    return {
      words,
      text,
      labels: labelsOf(words),
      spellings: alike.sort(better),
      count: alike.reduce((sum, { count }) => sum + count, 0),
      isSettled: alike.some(({ value }) => settled.has(value)),
    };
  });
  return forms.sort(
    (a, b) =>
      Number(b.isSettled) - Number(a.isSettled) ||
      b.count - a.count ||
      b.text.length - a.text.length ||
      (a.text < b.text ? -1 : 1),
  );
}
