import { commonStart, humpsApart, isSubsequence, LINKING_WORDS, unaccented } from "./spelling";

/** `eng` is a prefix of `engineering`, `engrg` a skeleton (a start, then consonants), and `enrig` a contraction. */
export type Shortening = "prefix" | "skeleton" | "contraction";

/** How one word stands for several: `me`, `mecheng`, or `mechanicalengineering`. */
export type Blend = "acronym" | "blend" | "joined";

/** The places in a blend are the bits of one integer. */
const LONGEST_BLEND = 30;
const VOWEL = /[aeiou]/;
const DIGIT = /\p{N}/u;

/** How a word in lower case shortens another, if it does. A number is never shortened. */
export function shorteningOf(short: string, long: string): Shortening | undefined {
  if (short.length >= long.length || short[0] !== long[0] || !isSubsequence(short, long) || DIGIT.test(long))
    return undefined;
  const start = commonStart(short, long);
  if (start === short.length) return "prefix";
  if (!VOWEL.test(short.slice(start))) return "skeleton";
  // Much must be gone, or Austria would be short for Australia.
  return short.length <= 0.6 * long.length ? "contraction" : undefined;
}

/**
 * The runs of two or more words, starting at `from`, that `short` can stand for, each with the place where it ends.
 * Every word gives a prefix or a skeleton of itself, except that a linking word may give nothing.
 */
export function blendsOf(short: string, words: readonly string[], from: number): { to: number; kind: Blend }[] {
  const blends: { to: number; kind: Blend }[] = [];
  if (short.length < 2 || short.length > LONGEST_BLEND) return blends;
  const end = 1 << short.length;
  let reached = 1;
  for (let at = from; at < words.length && reached !== 0; at++) {
    const word = words[at] ?? "";
    const next = advance(short, reached, word);
    const kind = next & end && at > from ? kindOfBlend(short, words.slice(from, at + 1)) : undefined;
    // `network` is the start of `networks`, and no blend of it with `kit`.
    if (kind && !(kind === "blend" && words[from]?.startsWith(short))) blends.push({ to: at + 1, kind });
    reached = (next & ~end) | (at > from && LINKING_WORDS.has(word) ? reached : 0);
  }
  return blends;
}

/** The places in `short` that can be reached from those in `starts` by taking a piece of `word`. */
function advance(short: string, starts: number, word: string): number {
  let reached = 0;
  for (let start = 0; start < short.length; start++) {
    if (!(starts & (1 << start)) || short[start] !== word[0] || DIGIT.test(word)) continue;
    let place = start;
    while (place < short.length && short[place] === word[place - start]) reached |= 1 << ++place;
    for (let at = place - start; at < word.length && place < short.length; at++) {
      if (word[at] === short[place] && !VOWEL.test(word[at] ?? "")) reached |= 1 << ++place;
    }
  }
  return reached;
}

function kindOfBlend(short: string, words: readonly string[]): Blend {
  if (short === words.join("")) return "joined";
  const initials = words.map((word) => word[0]).join("");
  return isSubsequence(short, initials) ? "acronym" : "blend";
}

/** The words of a name, in lower case and without accents: `MechEng`, `mech_eng` and `Mech. Eng.` have the same. */
export function wordsOfName(name: string): string[] {
  const plain = humpsApart(unaccented(name).replace(/['’]/g, "")).toLowerCase().replaceAll("&", " and ");
  return plain.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
}

/** Whether one whole name can be short for another, word for word and in order. Only linking words may be left out. */
export function abbreviates(short: string, long: string): boolean {
  const [shortWords, longWords] = [wordsOfName(short), wordsOfName(long)];
  if (shortWords.length === 0 || shortWords.join("").length >= longWords.join("").length) return false;
  const pastLinks = (places: number[]): Set<number> => {
    const all = new Set(places);
    for (const place of all) if (LINKING_WORDS.has(longWords[place] ?? "")) all.add(place + 1);
    return all;
  };
  let places = pastLinks([0]);
  for (const word of shortWords) {
    places = pastLinks(
      [...places].flatMap((place) => {
        const other = longWords[place] ?? "";
        const ends = blendsOf(word, longWords, place).map(({ to }) => to);
        return word === other || shorteningOf(word, other) ? [place + 1, ...ends] : ends;
      }),
    );
  }
  return places.has(longWords.length);
}
