import { humpsApart, isSubsequence } from "@/algorithms/spelling";
import { ABBREVIATIONS, OPAQUE_NAME, SYNONYMS, VAGUE_WORDS } from "./vocabulary";

type Term = {
  readonly text: string;
  /** The usual names of the things that it can mean. */
  readonly meanings: readonly string[];
  readonly weight: number;
};

/** A column's name, read word by word and again with known phrases ("date of birth") as single terms. */
export type ColumnName = {
  readonly words: readonly Term[];
  readonly phrases: readonly Term[];
};

const LONGEST_PHRASE = 3;
const MEANINGS = new Map<string, string[]>();
for (const line of SYNONYMS) {
  for (const phrase of line.map((text) => text.replaceAll(" ", ""))) {
    MEANINGS.set(phrase, [...(MEANINGS.get(phrase) ?? []), line[0] ?? phrase]);
  }
}

/** The words of `custFirstName`, `CUST_FIRST_NAME` or `Cust. first name`, in lower case. */
export function wordsOf(name: string): string[] {
  return (
    humpsApart(name)
      .toLowerCase()
      .match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? []
  );
}

/** Reads the names of one table's columns. A word that many of them share counts for less; `col3` has no words. */
export function readNames(names: readonly string[]): ColumnName[] {
  const worded = names.map((name) => (OPAQUE_NAME.test(name.trim()) ? [] : wordsOf(name).flatMap(expanded)));
  const uses = new Map<string, number>();
  for (const word of worded.flatMap((words) => [...new Set(words)])) uses.set(word, (uses.get(word) ?? 0) + 1);
  const term = (text: string): Term => ({
    text,
    meanings: MEANINGS.get(text) ?? MEANINGS.get(text.replace(/s$/, "")) ?? [],
    weight: (VAGUE_WORDS.has(text) ? 0.3 : 1) / (1 + 0.25 * Math.log(uses.get(text) ?? 1)),
  });
  return worded.map((words) => ({ words: words.map(term), phrases: joinPhrases(words).map(term) }));
}

function expanded(word: string): string[] {
  // These scripts have no spaces, and each character carries a meaning.
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(word)) return [...word];
  const plain = word.normalize("NFD").replace(/\p{Diacritic}/gu, "");
  return [Object.hasOwn(ABBREVIATIONS, plain) ? (ABBREVIATIONS[plain] ?? plain) : plain];
}

function joinPhrases(words: readonly string[]): string[] {
  const phrases: string[] = [];
  for (let start = 0; start < words.length; ) {
    let length = Math.min(LONGEST_PHRASE, words.length - start);
    while (length > 1 && !MEANINGS.has(words.slice(start, start + length).join(""))) length--;
    phrases.push(words.slice(start, start + length).join(""));
    start += length;
  }
  return phrases;
}

/** Whether the name says this and nothing more of substance, as `customer_surname` says "last name". */
export function means({ phrases }: ColumnName, meaning: string): boolean {
  const says = (term: Term): boolean => term.meanings.includes(meaning);
  return phrases.some(says) && phrases.every((term) => says(term) || VAGUE_WORDS.has(term.text));
}

/** From 0 to 1, or null if either name says nothing. */
export function nameSimilarity(a: ColumnName, b: ColumnName): number | null {
  if (a.words.length === 0 || b.words.length === 0) return null;
  if (spelled(a) === spelled(b)) return 1;
  const acronym = isAcronym(a, b) || isAcronym(b, a) ? 0.7 : 0;
  return Math.max(acronym, termsSimilarity(a.words, b.words), termsSimilarity(a.phrases, b.phrases));
}

function spelled({ words }: ColumnName): string {
  return words.reduce((text, word) => text + word.text, "");
}

function isAcronym(short: ColumnName, { words }: ColumnName): boolean {
  return words.length >= 3 && short.words.length === 1 && spelled(short) === words.map(({ text }) => text[0]).join("");
}

function termsSimilarity(a: readonly Term[], b: readonly Term[]): number {
  const [ofA, ofB] = [coverage(a, b), coverage(b, a)];
  // Nearer the lesser coverage, so that a shared vague word alone is worth little.
  return Math.sqrt(ofA * ofB);
}

function coverage(terms: readonly Term[], by: readonly Term[]): number {
  let covered = 0;
  let total = 0;
  for (const term of terms) {
    covered += term.weight * by.reduce((best, other) => Math.max(best, termSimilarity(term, other)), 0);
    total += term.weight;
  }
  return covered / total;
}

function termSimilarity(a: Term, b: Term): number {
  if (a.text === b.text) return 1;
  const [short, long] = a.text.length <= b.text.length ? [a.text, b.text] : [b.text, a.text];
  if (long === `${short}s` && short.length > 2) return 0.95;
  if (a.meanings.some((meaning) => b.meanings.includes(meaning))) {
    return a.meanings[0] === b.meanings[0] ? 0.85 : 0.6;
  }
  if (short.length < 3) return 0;
  let stem = 0;
  while (stem < short.length && short[stem] === long[stem]) stem++;
  if (stem >= 4 && stem >= short.length - 3) return stem === short.length || stem >= 5 ? 0.8 : 0.5;
  const singular = short.replace(/(?<=...)s$/, "");
  if (stem >= singular.length || (short.length >= 4 && long.endsWith(short))) return 0.5;
  return stem > 0 && !/[aeiou]/.test(short.slice(1)) && isSubsequence(short, long) ? 0.7 : 0;
}
