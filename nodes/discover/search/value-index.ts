import { Lexicon, type Variant } from "./lexicon";
import { aside, type Clue, type Probe, type Query } from "./query";
import { wordsIn } from "./words";

const EXCERPT = 60;
const MOST_WORDS = 3_000_000;

/** Some distinct values of a column. */
export interface Cells {
  readonly column: string;
  readonly values: readonly string[];
}

/** A column's values end to end, and likewise the numbers of their words. */
export interface IndexedColumn {
  readonly column: string;
  readonly text: string;
  readonly textEnds: Int32Array;
  readonly words: Int32Array;
  readonly wordEnds: Int32Array;
  /** False if the lexicon was full. */
  readonly hasEveryWord: boolean;
}

export interface IndexedTable {
  readonly table: string;
  readonly columns: readonly IndexedColumn[];
}

interface Match {
  readonly probe: Probe;
  readonly variant: Variant;
}

/** The words that a search is after: `marks` gives, for each word's number, its place in `matches`, or 0. */
interface Wanted {
  readonly marks: Int32Array;
  readonly matches: readonly (readonly Match[])[];
  readonly terms: number;
}

/**
 * Finds words in cells. It is a forward index, which a search passes over once: a table can then be added or dropped
 * without touching the others, and words that share a cell are seen together.
 */
export class ValueIndex {
  readonly lexicon = new Lexicon();

  constructor(private readonly mostWords = MOST_WORDS) {}

  encode({ column, values }: Cells): IndexedColumn {
    const textEnds = new Int32Array(values.length);
    const wordEnds = new Int32Array(values.length);
    const words: number[] = [];
    const { lexicon } = this;
    let length = 0;
    let hasEveryWord = true;
    for (const [cell, value] of values.entries()) {
      for (const word of wordsIn(value)) {
        if (lexicon.size < this.mostWords || lexicon.has(word)) words.push(lexicon.add(word));
        else hasEveryWord = false;
      }
      length += value.length;
      textEnds[cell] = length;
      wordEnds[cell] = words.length;
    }
    return { column, text: values.join(""), textEnds, words: Int32Array.from(words), wordEnds, hasEveryWord };
  }

  /** For each column and term, the cell that holds it best. The columns must have been encoded by this index. */
  clues(query: Query, tables: readonly IndexedTable[]): Clue[] {
    const wanted = this.wanted(query);
    if (wanted.matches.length === 1) return [];
    const clues: Clue[] = [];
    for (const { table, columns } of tables) {
      for (const column of columns) {
        const first = nextMarked(column.words, wanted.marks, 0);
        if (first < column.words.length) clues.push(...cluesIn(table, column, first, wanted));
      }
    }
    return clues;
  }

  private wanted({ probes, terms }: Query): Wanted {
    const marks = new Int32Array(this.lexicon.size);
    const matches: Match[][] = [[]];
    for (const probe of probes) {
      const { text, isKnown, isCompound } = probe;
      const variants = isCompound
        ? this.lexicon.exactly(text)
        : this.lexicon.variants(text, { isKnown, asPart: isKnown ? "never" : "start" });
      for (const variant of variants) {
        marks[variant.id] ||= matches.push([]) - 1;
        matches[marks[variant.id] ?? 0]?.push({ probe, variant });
      }
    }
    return { marks, matches, terms: terms.length };
  }
}

function nextMarked(words: Int32Array, marks: Int32Array, from: number): number {
  let at = from;
  while (at < words.length && marks[words[at] ?? 0] === 0) at++;
  return at;
}

function cluesIn(table: string, indexed: IndexedColumn, from: number, { marks, matches, terms }: Wanted): Clue[] {
  const { words, wordEnds } = indexed;
  const best: ({ match: Match; cell: number; certainty: number } | undefined)[] = [];
  let cell = 0;
  for (let first = from; first < words.length; ) {
    while ((wordEnds[cell] ?? first + 1) <= first) cell++;
    const end = wordEnds[cell] ?? 0;
    const found: Match[] = [];
    for (let at = first; at < end; at++)
      for (const match of matches[marks[words[at] ?? 0] ?? 0] ?? []) found.push(match);
    // A cell that holds all the terms, and nothing else, fits best.
    const together = termsAmong(found);
    const fit = 0.5 + (0.2 * together) / terms + 0.1 * Math.min(1, together / (end - (wordEnds[cell - 1] ?? 0)));
    for (const match of found) {
      const certainty = fit * match.variant.certainty;
      for (const term of match.probe.terms)
        if (certainty > (best[term]?.certainty ?? 0)) best[term] = { match, cell, certainty };
    }
    first = nextMarked(words, marks, end);
  }
  return best.flatMap((held, term) => {
    if (!held) return [];
    const explain = (): ReturnType<Clue["explain"]> => explainCell(indexed, held.cell, held.match);
    return { table, column: indexed.column, side: "value", term, certainty: held.certainty, explain };
  });
}

/** Most cells have one match. */
function termsAmong(matches: readonly Match[]): number {
  if (matches.length === 1) return matches[0]?.probe.terms.length ?? 0;
  return new Set(matches.flatMap(({ probe }) => probe.terms)).size;
}

function explainCell(
  { column, text, textEnds }: IndexedColumn,
  cell: number,
  { probe, variant }: Match,
): ReturnType<Clue["explain"]> {
  const value = text.slice(textEnds[cell - 1] ?? 0, textEnds[cell]);
  const spelt = value.match(/[\p{L}\p{M}\p{N}]+/gu)?.find((word) => wordsIn(word).includes(variant.word)) ?? value;
  const start = value.length <= EXCERPT ? 0 : Math.max(0, value.indexOf(spelt) - EXCERPT / 3);
  const end = start + EXCERPT;
  // The cut may fall inside a character.
  const shown = value.slice(start, end).replace(/\p{Cs}/gu, "");
  const excerpt = `${start > 0 ? "…" : ""}${shown}${end < value.length ? "…" : ""}`;
  return { text: `Column "${column}" holds "${excerpt}"${aside(variant, probe)}.`, word: spelt };
}
