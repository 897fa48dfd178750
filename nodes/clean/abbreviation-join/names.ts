import { humpsApart, unaccented } from "@/algorithms/spelling";

/** A name, read word by word. */
export interface Name {
  readonly text: string;
  /** In lower case and without accents. */
  readonly words: readonly string[];
  /** For each word, the number of its part. A subtitle, or what stands in brackets, is a part of its own. */
  readonly parts: readonly number[];
  /** How many characters the words have. Of two names, the one with fewer is taken for the abbreviation. */
  readonly size: number;
}

/** Sets of words are the bits of one integer. What follows counts as one last word. */
const MOST_WORDS = 30;
/** Words, numbers (`-20`, `1.5`), signs that tell names apart (`C#`, `A-`, `<`), and the marks between parts. */
const TOKEN =
  /[\p{L}\p{M}]+|(?:(?<![^\s(])-)?\p{N}+(?:\.\p{N}+)*|[+#%<>≤≥\p{Sc}]|(?<=\p{L})-(?!\S)|[.:;()[\]|]|\s[-–—/]+\s/gu;
/** A small letter between capitalised words is a linking word in some language, and no label: `Ciencia y Arte`. */
const SMALL_LINK = /(?<=\S )[aeiouvwyz] (?=\p{Lu}\p{Ll})/gu;
const BREAK = /^[.:;()[\]|\s]/;

/** Reads the names of one column. */
export function readNames(texts: readonly string[]): Name[] {
  const dots = useOfDots(texts);
  const known = new Map<string, string>();
  const interned = (word: string): string => known.get(word) ?? known.set(word, word).get(word) ?? word;
  return texts.map((text) => {
    const words: string[] = [];
    const parts: number[] = [];
    let part = 0;
    for (const token of plain(text).match(TOKEN) ?? []) {
      if (!BREAK.test(token)) {
        words.push(interned(token));
        parts.push(part);
      } else if (token !== "." || endsSentence(words, dots)) part++;
    }
    if (words.length > MOST_WORDS) words.push(words.splice(MOST_WORDS - 1).join(""));
    return { text, words, parts: parts.slice(0, words.length), size: words.reduce((sum, w) => sum + w.length, 0) };
  });
}

function plain(text: string): string {
  const bare = unaccented(text)
    .replace(/\b[ld]['’](?=\p{Lu})|['’]/gu, "")
    .replace(SMALL_LINK, "")
    .replace(/(?<=\d),(?=\d)/g, ".")
    .replace(/(?<!\S)\.(?=\d)/g, "0.")
    .replaceAll("−", "-");
  return humpsApart(bare).toLowerCase().replaceAll("&", " and ");
}

type Dots = "abbreviate" | "end-sentences" | "either";

/** A column may be written like `J. Math. Phys.`, like `Physica D. Nonlinear Phenomena`, or like `John F. Kennedy`. */
function useOfDots(texts: readonly string[]): Dots {
  const dotted = texts.filter((text) => text.includes("."));
  const share = (pattern: RegExp): number => dotted.filter((text) => pattern.test(text)).length / dotted.length;
  if (share(/\.$/) > 0.25) return "abbreviate";
  return share(/\p{L}{7}\. /u) > 0.5 ? "end-sentences" : "either";
}

function endsSentence(words: readonly string[], dots: Dots): boolean {
  const [last = "", before = ""] = [words.at(-1), words.at(-2)];
  return dots !== "abbreviate" && (last.length > 4 || (dots === "end-sentences" && (last + before).length > 3));
}

/** The words of a dictionary's entry, as a name would have them. */
export function phraseOf(text: string): string {
  return (plain(text).match(TOKEN) ?? []).filter((token) => !BREAK.test(token)).join(" ");
}
