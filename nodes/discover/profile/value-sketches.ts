import { packSketch, sketchOf } from "@/algorithms/sketch";
import { kindOf } from "@/core/column-kind";
import { fold } from "../fold";
import type { ColumnProfile, ValueSketch } from "./report";
import type { Tally } from "./tally";

const DAY = 86_400;
const COUNTING_NUMBER = /^-?\d{1,15}$/;

/** `keys` are the tally's values, folded. Fractions, flags and the like join nothing, and get an empty sketch. */
export function sketchValues(
  { figures, values, points }: Tally,
  keys: readonly string[],
  type: string,
  whole: boolean,
): Pick<ColumnProfile, "sketch" | "prefix" | "bare"> {
  const kind = kindOf(type);
  if (!(whole || kind === "text" || type === "DATE" || type === "UUID"))
    return { sketch: { hashes: "", run: null }, prefix: "", bare: null };
  const rate = values.length / Math.max(1, figures.distinct);
  const sketch = (texts: readonly string[], ends: readonly string[]): ValueSketch => {
    const isCounted = texts.every((text) => COUNTING_NUMBER.test(text));
    // A sample may lack the ends.
    const all = rate < 1 ? [...texts, ...ends] : texts;
    const numbers = type === "DATE" ? points?.map((seconds) => seconds / DAY) : isCounted ? all.map(Number) : [];
    return { hashes: packSketch(sketchOf(texts)), run: runOf(numbers ?? [], rate) };
  };
  const ends = [figures.least, figures.greatest].flatMap((end) => fold(end ?? "") || []);
  const prefix = kind === "text" ? sharedPrefix(keys) : "";
  const stripped = (texts: readonly string[]): string[] => texts.map((text) => text.slice(prefix.length));
  return { sketch: sketch(keys, ends), prefix, bare: prefix === "" ? null : sketch(stripped(keys), stripped(ends)) };
}

/** Outliers and gaps between blocks of numbers must not make a serial look sparse, so density is measured between neighbours. */
function runOf(numbers: readonly number[], rate: number): ValueSketch["run"] {
  const sorted = Float64Array.from(new Set(numbers)).filter(Number.isFinite).sort();
  const [least, greatest] = [sorted[0], sorted.at(-1)];
  if (least === undefined || greatest === undefined) return null;
  const gaps = sorted.slice(1).map((number, place) => number - (sorted[place] ?? 0));
  const usual = gaps.sort().subarray(0, Math.ceil(gaps.length * (rate < 1 ? 0.99 : 0.95) - 0.5));
  const span = usual.reduce((sum, gap) => sum + gap, 0);
  return { least, greatest, density: span === 0 ? 1 : Math.min(1, usual.length / span / rate) };
}

/** The letters that every key starts with, up to a separator or a digit. */
function sharedPrefix(keys: readonly string[]): string {
  const prefix = /^(\p{L}+[-_:#/.]|#|\p{L}+(?=\d))/u.exec(keys[0] ?? "")?.[0] ?? "";
  return keys.length > 1 && keys.every((key) => key.length > prefix.length && key.startsWith(prefix)) ? prefix : "";
}
