import { isIntegerType, kindOf } from "@/core/column-kind";
import { fold } from "../fold";
import { meaningOf } from "./meaning";
import type { ColumnProfile } from "./report";
import type { Tally } from "./tally";
import { sketchValues } from "./value-sketches";

const SEARCHED_NUMBERS = 64;
export const LONGEST_SEARCHED = 200;
const EXAMINED = 100;
const PATTERNS = 4;
/** A value with this share of the rows is too weighty to be left to a sample. */
const WEIGHTY = 0.01;
const WHOLE = /^-?\d+$/;

/** All that follows from a column's tally. `place` is its position in its table, from 0 at the left to under 1. */
export function describeColumn(tally: Tally, type: string, place: number): ColumnProfile {
  const { figures, values, points } = tally;
  const examined = spread(values, EXAMINED)
    .map((value) => value.slice(0, LONGEST_SEARCHED).trim())
    .filter((value) => value !== "");
  const keys = (isIntegerType(type) ? values : values.map(fold)).filter((key) => key !== "");
  const whole = keys.length > 0 && (isIntegerType(type) || keys.every((key) => WHOLE.test(key)));
  return {
    ...figures,
    type,
    meaning: meaningOf({ type, figures, values: examined }),
    patterns: patternsOf(examined),
    meanLength: values.reduce((sum, value) => sum + value.length, 0) / Math.max(1, values.length),
    ...spreadOf(points ?? (whole ? values.map((value) => Number(fold(value) || Number.NaN)) : []), tally, type),
    keyScore: keyScore(tally, place) * (kindOf(type) === "number" && !whole ? 0.25 : 1),
    comment: null,
    values: spread(values, points ? SEARCHED_NUMBERS : values.length).map((value) => value.slice(0, LONGEST_SEARCHED)),
    whole,
    ...sketchValues(tally, keys, type, whole),
  };
}

/** Up to `size` items, at even steps. */
export function spread<T>(items: readonly T[], size: number): readonly T[] {
  if (items.length <= size) return items;
  return Array.from({ length: size }, (_, step) => items[Math.floor((step * items.length) / size)] as T);
}

/** After Voyager: distinct, filled, not skewed to one value, and towards the left. */
function keyScore({ figures: { rows, nulls, empty, distinct, commonest } }: Tally, place: number): number {
  const filled = rows - nulls - empty;
  if (filled === 0) return 0;
  const skew = ((commonest[0]?.rows ?? 1) - 1) / rows;
  return Math.min(1, distinct / filled) * (filled / rows) * (1 - skew) * (1 - place / 2);
}

function patternsOf(values: readonly string[]): ColumnProfile["patterns"] {
  const counts = new Map<string, number>();
  for (const value of values) {
    const pattern = value
      .slice(0, 40)
      .replace(/[\p{Ll}\p{Lo}\p{M}]+/gu, "a")
      .replace(/\p{Lu}/gu, "A")
      .replace(/\d/g, "9");
    counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
  }
  return [...counts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, PATTERNS)
    .map(([pattern, times]) => ({ pattern, share: times / values.length }));
}

/** A number, or a date in seconds, from its text. */
function pointAt(text: string, type: string): number {
  if (kindOf(type) !== "date") return Number(text);
  return Date.parse(type === "DATE" ? text : `${text.replace(" ", "T").replace(/\+00$/, "")}Z`) / 1000;
}

type Weighed = { readonly point: number; readonly rows: number };

/** A sample of distinct values misses a very common one, or overrates it. So those count exactly, and the sample stands for the rest. */
function stratified(sample: readonly Weighed[], { figures }: Tally, type: string): readonly Weighed[] {
  const filled = figures.rows - figures.nulls;
  const weighty = figures.commonest
    .filter(({ rows }) => rows >= WEIGHTY * filled)
    .map(({ value, rows }) => ({ point: pointAt(value, type), rows }));
  if (sample.length >= figures.distinct || weighty.length === 0) return sample;
  // A date that is parsed here keeps only its milliseconds.
  const apart = kindOf(type) === "date" ? 0.001 : 0;
  const rest = sample.filter(({ point }) => !weighty.some((each) => Math.abs(each.point - point) <= apart));
  const rowsOf = (all: readonly Weighed[]): number => all.reduce((sum, { rows }) => sum + rows, 0);
  const scale = (filled - rowsOf(weighty)) / rowsOf(rest);
  return [...weighty, ...rest.map(({ point, rows }) => ({ point, rows: rows * scale }))];
}

function spreadOf(points: readonly number[], tally: Tally, type: string): Pick<ColumnProfile, "deciles" | "deviation"> {
  const sample = points.map((point, place) => ({ point, rows: tally.counts[place] ?? 0 }));
  const weighed = (tally.points ? stratified(sample, tally, type) : sample)
    .filter(({ point }) => Number.isFinite(point))
    .sort((a, b) => a.point - b.point);
  const total = weighed.reduce((sum, { rows }) => sum + rows, 0);
  if (total === 0) return { deciles: null, deviation: null };
  const deciles: number[] = [];
  let passed = 0;
  for (const { point, rows } of weighed) {
    passed += rows;
    while (deciles.length <= 10 && deciles.length * total <= passed * 10) deciles.push(point);
  }
  const { mean, least, greatest } = tally.figures;
  if (tally.points && sample.length < tally.figures.distinct) {
    // A sample may lack the ends.
    const [first, last] = [pointAt(least ?? "", type), pointAt(greatest ?? "", type)];
    if (Number.isFinite(first)) deciles[0] = first;
    if (Number.isFinite(last)) deciles[10] = last;
  }
  if (kindOf(type) !== "number" || mean === null) return { deciles, deviation: null };
  const deviation = Math.sqrt(weighed.reduce((sum, { point, rows }) => sum + rows * (point - mean) ** 2, 0) / total);
  return { deciles, deviation: Number.isFinite(deviation) ? deviation : null };
}
