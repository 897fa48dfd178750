import { shorteningOf } from "@/algorithms/abbreviation";
import { append } from "@/algorithms/grouping";

const LONGEST_PIECE = 12;
const MOST_PIECES = 6;

/** The distinct words of a column, searchable by what they might be shortened to. */
export class Vocabulary {
  /** By a first letter and any later one, the words that have both. */
  private readonly shelves = new Map<string, number[]>();
  private readonly letters: Int32Array;
  private readonly starts = new Set<string>();

  constructor(private readonly words: readonly string[]) {
    this.letters = Int32Array.from(words, lettersOf);
    for (const [id, word] of words.entries()) {
      for (const letter of new Set(["", ...word.slice(1).split("")])) append(this.shelves, word[0] + letter, id);
      for (let end = Math.min(word.length, LONGEST_PIECE); end > 0; end--) this.starts.add(word.slice(0, end));
      this.starts.add(word);
    }
  }

  /** The places of the words that `short` is, or may be short for. */
  expansionsOf(short: string): number[] {
    let smallest = this.shelves.get(short[0] ?? "") ?? [];
    for (let at = 1; at < short.length; at++) {
      const shelf = this.shelves.get(short.charAt(0) + short.charAt(at)) ?? [];
      if (shelf.length < smallest.length) smallest = shelf;
    }
    const needed = lettersOf(short);
    return smallest.filter((id) => {
      if (((this.letters[id] ?? 0) & needed) !== needed) return false;
      const word = this.words[id] ?? "";
      return word === short || shorteningOf(short, word) !== undefined;
    });
  }

  /** `mech` and `eng` for `mecheng`: the pieces of every way to cut a word into the fewest starts of known words. */
  piecesOf(blend: string): string[] {
    if (blend.length < 4 || blend.length > 40 || this.starts.has(blend)) return [];
    const isPiece = (from: number, to: number): boolean =>
      (to - from > 1 || from === 0 || to === blend.length) && this.starts.has(blend.slice(from, to));
    // The fewest pieces that make up the rest of the word, from each place.
    const fewest = new Array<number>(blend.length + 1).fill(MOST_PIECES + 1).fill(0, blend.length);
    for (let from = blend.length - 1; from >= 0; from--) {
      for (let to = from + 1; to <= blend.length; to++) {
        const pieces = (fewest[to] ?? 0) + 1;
        if (pieces < (fewest[from] ?? 0) && isPiece(from, to)) fewest[from] = pieces;
      }
    }
    if ((fewest[0] ?? 0) > MOST_PIECES) return [];
    const pieces = new Set<string>();
    const cuts = new Set([0]);
    for (const from of cuts) {
      for (let to = from + 1; to <= blend.length; to++) {
        if ((fewest[to] ?? 0) + 1 !== fewest[from] || !isPiece(from, to)) continue;
        cuts.add(to);
        pieces.add(blend.slice(from, to));
      }
    }
    return [...pieces];
  }
}

function lettersOf(word: string): number {
  let letters = 0;
  for (let at = 0; at < word.length; at++) letters |= 1 << (word.charCodeAt(at) % 31);
  return letters;
}
