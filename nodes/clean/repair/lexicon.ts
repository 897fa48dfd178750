import { append } from "@/algorithms/grouping";
import { distance, folded } from "../rules/likeness";

/** Up to this many words are compared one by one, which also finds those that are several slips away. */
const FEW_WORDS = 200;
const LONGEST_INDEXED = 64;

/** Finds the words that are a few slips from a text, or the same but for case, accents and spacing. */
export class Lexicon {
  private readonly byFolded = new Map<string, string[]>();
  /** Two texts that are one slip apart are equal once a character is left out of each (Garbe's symmetric deletion). */
  private readonly byDeletion = new Map<string, string[]>();

  constructor(readonly words: readonly string[]) {
    for (const word of words) {
      append(this.byFolded, folded(word), word);
      if (words.length > FEW_WORDS) for (const rest of deletions(word)) append(this.byDeletion, rest, word);
    }
  }

  /** The nearest other words, with their distance, which is zero for a difference of format. */
  nearest(text: string): { words: string[]; slips: number } {
    const same = this.byFolded.get(folded(text))?.filter((word) => word !== text) ?? [];
    if (same.length > 0) return { words: same, slips: 0 };
    const candidates =
      this.words.length > FEW_WORDS
        ? new Set([...deletions(text)].flatMap((rest) => this.byDeletion.get(rest) ?? []))
        : this.words;
    let nearest = { words: [] as string[], slips: Number.POSITIVE_INFINITY };
    for (const word of candidates) {
      const most = Math.min(nearest.slips, Math.max(1, Math.floor(word.length / 4.5)));
      if (word === text || Math.abs(word.length - text.length) > most) continue;
      const slips = distance(text, word);
      if (slips > most) continue;
      if (slips < nearest.slips) nearest = { words: [], slips };
      nearest.words.push(word);
    }
    return nearest;
  }
}

function deletions(text: string): Set<string> {
  const rests = new Set([text]);
  if (text.length <= LONGEST_INDEXED)
    for (let at = 0; at < text.length; at++) rests.add(text.slice(0, at) + text.slice(at + 1));
  return rests;
}
