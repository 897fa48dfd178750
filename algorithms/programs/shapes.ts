import { grouped } from "../grouping";
import { memo } from "../memo";
import type { Cells } from "./language";

const RUN = /(\p{Lu}\p{M}*(?:\p{Ll}\p{M}*)+)|((?:\p{Lu}\p{M}*)+(?!\p{Ll}))|([\p{L}\p{M}]+)|(\d+)|\s+/gu;

/** A text with each run as a symbol: `Flat 12B, york` is `Aa 9A, a`. */
export function shapeOf(text: string): string {
  return text.replace(RUN, (_, capitalised, capitals, letters, digits) => {
    if (capitalised) return "Aa";
    if (capitals) return "A";
    return letters ? "a" : digits ? "9" : " ";
  });
}

/** A shape in which any number of like words count as one: `12 Old Mill Lane` is `9 Aa`. */
export function outlineOf(text: string): string {
  return shapeOf(text).replace(/\b(Aa|A|a)(?: \1\b)+/g, "$1");
}

export function rowOutline(cells: Cells): string {
  return cells.map(outlineOf).join("\t");
}

/** The sorts of thing that a text is made of: words, numbers and each mark between them. */
const ingredientsOf = memo((text: string): ReadonlySet<string> => {
  const shape = shapeOf(text)
    .replace(/[Aa]+(?:['’-][Aa]+)*/g, "a")
    .replace(/9\.9/g, "9")
    .replace(/(?<=a) (?=a)/g, "");
  return new Set(shape);
});

/** Tells whether a text lacks a sort of thing that all the known texts have. */
export function lackAmong(known: readonly string[]): (text: string) => boolean {
  const [first = [], ...others] = known.map(ingredientsOf);
  const usual = [...first].filter((ingredient) => others.every((set) => set.has(ingredient)));
  return (text) => usual.some((ingredient) => !ingredientsOf(text).has(ingredient));
}

/** Judges how unlike some known texts another is, from 0 to 1. */
export function oddnessAmong(known: readonly string[]): (text: string) => number {
  const lacks = lackAmong(known);
  const seen = new Set(known.flatMap((text) => [...ingredientsOf(text)]));
  const lengths = new Set(known.map((text) => text.length));
  const hasFixedLength = lengths.size === 1 && new Set(known).size > 1;
  return (text) => {
    if (lacks(text) || [...ingredientsOf(text)].some((ingredient) => !seen.has(ingredient))) return 1;
    return hasFixedLength && !lengths.has(text.length) ? 0.05 : 0;
  };
}

/** Up to `most` items, taken from each outline in turn, the commonest outline first. */
export function variedSample<Item>(items: readonly Item[], outline: (item: Item) => string, most: number): Item[] {
  const groups = [...grouped(items, outline).values()].sort((one, other) => other.length - one.length);
  const sample: Item[] = [];
  for (let turn = 0; sample.length < Math.min(most, items.length); turn++) {
    for (const group of groups) sample.push(...group.slice(turn, turn + 1));
  }
  return sample.slice(0, most);
}
