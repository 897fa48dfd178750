import { UserError } from "@/core/errors";
import type { Reason } from "../hits/report";
import type { Likeness, Variant } from "./lexicon";
import { compounds, wordsIn, wordsInName } from "./words";

const MOST_WORDS = 20;
const FILLERS = new Set("a an the of in on at to for by and or with about from".split(" "));

/** A word to look up, or a run of the search's words written as one. */
export interface Probe {
  readonly text: string;
  /** The places, among the search's terms, of those that it stands for. */
  readonly terms: readonly number[];
  readonly isCompound: boolean;
  /** Whether some name or cell spells it so. */
  readonly isKnown: boolean;
}

export interface Query {
  /** The words that count towards coverage. */
  readonly terms: readonly string[];
  readonly probes: readonly Probe[];
}

/** A reason to think that a table is about one term. */
export interface Clue {
  readonly table: string;
  readonly term: number;
  readonly certainty: number;
  readonly side: "name" | "value";
  readonly column: string | null;
  /** Put into words only if it is shown. */
  explain(): Pick<Reason, "text" | "word">;
}

/** Reads a search. `customerEmail` is one word if something is spelt so, and two otherwise. */
export function parseQuery(text: string, knows: (word: string) => boolean): Query {
  const words = text.split(/\s+/).flatMap((piece) => {
    const whole = wordsIn(piece);
    return whole.every(knows) || /\d/.test(piece) ? whole : wordsInName(piece);
  });
  if (words.length > MOST_WORDS) throw new UserError(`A search can have at most ${MOST_WORDS} words.`);
  const weighty = words.filter((word) => !FILLERS.has(word));
  const terms = [...new Set(weighty.length > 0 ? weighty : words)];
  const probes = compounds(words).map(({ text, start, length }) => ({
    text,
    terms: words.slice(start, start + length).flatMap((word) => (terms.includes(word) ? terms.indexOf(word) : [])),
    isCompound: length > 1,
    isKnown: knows(text),
  }));
  return { terms, probes: probes.filter((probe) => probe.terms.length > 0) };
}

const ASIDES: Readonly<Record<Likeness, string | undefined>> = {
  same: undefined,
  form: "is a form of",
  abbreviation: "stands for",
  synonym: "can mean",
  part: "contains",
  typo: "is spelt much like",
};

/** What a reason adds when the word that was found is not the one that was sought. */
export function aside({ word, likeness }: Variant, { text }: Probe): string {
  return ASIDES[likeness] ? ` ("${word}" ${ASIDES[likeness]} "${text}")` : "";
}
