import { stemmer } from "stemmer";
import { slips } from "@/algorithms/slips";

/** How a word that is held relates to one that is sought. */
export type Likeness = "same" | "form" | "abbreviation" | "synonym" | "part" | "typo";

export interface Variant {
  readonly id: number;
  readonly word: string;
  readonly likeness: Likeness;
  readonly certainty: number;
}

export interface Leeway {
  /** Whether the word is spelt so somewhere. It is then no typo itself, and its near neighbours are likely other words. */
  readonly isKnown: boolean;
  /** Whether it may be the start or the end of a longer word. */
  readonly asPart: "start" | "either" | "never";
}

/** A form or a typo of a word lacks at most this many of its letters. */
const MOST_LETTERS_LOST = 3;

/** A numbered set of words, in which a word's forms and misspellings are found by one pass over their sets of letters. */
export class Lexicon {
  private readonly ids = new Map<string, number>();
  private readonly words: string[] = [];
  private readonly letters: number[] = [];

  get size(): number {
    return this.words.length;
  }

  has(word: string): boolean {
    return this.ids.has(word);
  }

  add(word: string): number {
    let id = this.ids.get(word);
    if (id === undefined) {
      id = this.words.push(word) - 1;
      this.ids.set(word, id);
      this.letters.push(letterSet(word));
    }
    return id;
  }

  /** The word itself, if it is here, standing in for another. */
  exactly(word: string, likeness: Likeness = "same", certainty = 1): Variant[] {
    const id = this.ids.get(word);
    return id === undefined ? [] : [{ id, word, likeness, certainty }];
  }

  /** The words that could be meant. A number has no forms and no typos. */
  variants(sought: string, leeway: Leeway): Variant[] {
    const id = this.ids.get(sought);
    const found = this.exactly(sought);
    if (sought.length < 2 || /^\d+$/.test(sought)) return found;
    const compare = comparer(sought, leeway);
    const wanted = letterSet(sought);
    const { words, letters } = this;
    for (let other = 0; other < letters.length; other++) {
      const held = letters[other] ?? 0;
      const lost = bitCount(wanted & ~held);
      if (lost > MOST_LETTERS_LOST || other === id) continue;
      const word = words[other] ?? "";
      const match = compare(word, Math.max(lost, bitCount(held & ~wanted)));
      if (match) found.push({ id: other, word, ...match });
    }
    return found;
  }
}

type Comparer = (word: string, leastSlips: number) => Pick<Variant, "likeness" | "certainty"> | undefined;

function comparer(sought: string, { isKnown, asPart }: Leeway): Comparer {
  const stem = stemOf(sought);
  const root = stem.slice(0, Math.max(2, stem.length - 2));
  const mostSlips = slipsAllowed(sought, isKnown);
  const codes = Uint16Array.from({ length: sought.length }, (_, at) => sought.charCodeAt(at));
  const others = new Uint16Array(sought.length + mostSlips);
  const mayStart = asPart !== "never" && sought.length >= (isKnown ? 4 : 3);
  const mayEnd = asPart === "either" && sought.length >= 4;
  return (word, leastSlips) => {
    if (word.startsWith(root) && stemOf(word) === stem) return { likeness: "form", certainty: 0.95 };
    if ((mayStart && word.startsWith(sought)) || (mayEnd && word.endsWith(sought)))
      return { likeness: "part", certainty: 0.45 + (0.35 * sought.length) / word.length };
    if (leastSlips > mostSlips || Math.abs(word.length - sought.length) > mostSlips) return undefined;
    for (let at = 0; at < word.length; at++) others[at] = word.charCodeAt(at);
    const distance = slips(codes, 0, codes.length, others, 0, word.length);
    return distance <= mostSlips ? { likeness: "typo", certainty: isKnown ? 0.45 : 0.9 - 0.15 * distance } : undefined;
  };
}

/** Codes that differ in one digit are different codes. */
function slipsAllowed(word: string, isKnown: boolean): number {
  if (/\d/.test(word) || word.length < (isKnown ? 6 : 4)) return 0;
  return isKnown || word.length < 8 ? 1 : 2;
}

const IRREGULAR = new Map([
  ["people", "person"],
  ["children", "child"],
  ["men", "man"],
  ["women", "woman"],
  ["ids", "id"],
  ["statuses", "status"],
  ["indices", "index"],
]);

/** Porter's stem, which knows no irregular plurals. */
function stemOf(word: string): string {
  return stemmer(IRREGULAR.get(word) ?? word);
}

function letterSet(word: string): number {
  let set = 0;
  for (let at = 0; at < word.length; at++) set |= 1 << (word.charCodeAt(at) % 30);
  return set;
}

function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
