import { kindOf } from "@/core/column-kind";
import { literalPattern } from "@/engine/pattern";
import type { Field } from "./field";
import { frequencies } from "./forms";
import { type RuleOf, scaleOf } from "./settings";

/** A rule that judges each cell by itself. */
export type Constraint = RuleOf<"pattern" | "range">;

const LEAST_VALUES = 20;
const MOST_ALTERNATIVES = 4;
const MOST_RUNS = 12;
const LEAST_COVERAGE = 0.9;

/** The pattern and the range that nearly all of a column's values keep, where it has such. */
export function mineFormats(field: Field): Constraint[] {
  const sample = field.sample();
  if (sample.length < LEAST_VALUES) return [];
  const pattern = field.type === "VARCHAR" ? patternOf(sample) : undefined;
  const range = rangeOf(field, sample);
  return [
    ...(pattern ? [{ kind: "pattern" as const, column: field.name, pattern }] : []),
    ...(range ? [{ kind: "range" as const, column: field.name, ...range }] : []),
  ];
}

const RUNS = /\d+|[A-Z]+|[a-z]+|./gsu;

function classOf(run: string): string {
  if (/^\d/.test(run)) return "\\d";
  if (/^[A-Z]/.test(run)) return "[A-Z]";
  return /^[a-z]/.test(run) ? "[a-z]" : literalPattern(run);
}

/** Words have no pattern worth the name, so there must be digits in it, or it must be a short code of one length. */
function patternOf(sample: readonly string[]): string | undefined {
  const values = sample.map((text) => {
    const runs: string[] = text.match(RUNS) ?? [];
    return { runs, shape: runs.map(classOf).join("") };
  });
  const usual = frequencies(values.map(({ shape }) => shape))
    .filter(([, count]) => count > 1 && count >= 0.03 * sample.length)
    .slice(0, MOST_ALTERNATIVES);
  const alternatives = usual.map(([shape]) => values.filter((value) => value.shape === shape).map(({ runs }) => runs));
  if (alternatives.flat().length < LEAST_COVERAGE * sample.length) return undefined;
  if (alternatives.some(([runs = []]) => runs.length > MOST_RUNS)) return undefined;
  const pattern = alternatives
    .map((all) => (all[0] ?? []).map((_, place) => runPattern(all.map((runs) => runs[place] ?? ""))).join(""))
    .join("|");
  return usual.every(([shape]) => shape.includes("\\d")) || /^\[A-Z\]\{[2-4]\}$/.test(pattern) ? pattern : undefined;
}

function runPattern(runs: readonly string[]): string {
  const isUsual = (count = 0): boolean => count >= 0.95 * runs.length;
  const [[text, sameText] = ["", 0]] = frequencies(runs);
  if (!/^\d/.test(text) && isUsual(sameText)) return literalPattern(text);
  const [[length, sameLength] = [0, 0]] = frequencies(runs.map((run) => run.length));
  // A short number that is seldom longer is still a number.
  const isFixed = /^\d/.test(text) && length < 4 ? sameLength === runs.length && length > 1 : isUsual(sameLength);
  if (!isFixed) return `${classOf(text)}+`;
  return length === 1 ? classOf(text) : `${classOf(text)}{${length}}`;
}

const DAY = 86_400_000;

/** The span of the values, less those that lie very far from the bulk, rounded outward. */
function rangeOf(field: Field, sample: readonly string[]): { least: string; most: string } | undefined {
  const asDate = (text: string): string => (kindOf(field.type) === "date" ? text.slice(0, 10) : text);
  const scale = scaleOf(asDate(sample[0] ?? "")) ?? scaleOf(asDate(sample[1] ?? ""));
  if (!scale || (scale === "number" && !field.form.isAmount)) return undefined;
  const numberOf = (text: string): number[] =>
    scaleOf(asDate(text)) === scale ? [scale === "date" ? Date.parse(asDate(text)) / DAY : Number(text)] : [];
  const bulk = sample.flatMap(numberOf).sort((a, b) => a - b);
  const [low = 0, high = 0] = [0.05, 0.95].map((share) => bulk[Math.floor(share * (bulk.length - 1))]);
  if (bulk.length < LEAST_COVERAGE * sample.length || low === high) return undefined;

  const all = Float64Array.from(
    field.dictionary.texts.flatMap((text, code) => (field.count(code) > 0 ? numberOf(text) : [])),
  ).sort();
  // A long tail is no fault, so the range grows for as long as no wide gap comes.
  let [least, most] = [low, high];
  for (const value of all) if (value > most && value - most <= 3 * (most - low)) most = value;
  for (const value of all.reverse())
    if (value < least && least - value <= 3 * (high - least) && (value >= 0 || low < 0 || scale === "date"))
      least = value;
  if (scale === "date") {
    const yearOf = (day: number): string => new Date(day * DAY).toISOString().slice(0, 4);
    return { least: `${yearOf(least)}-01-01`, most: `${yearOf(most)}-12-31` };
  }
  const step = 10 ** Math.floor(Math.log10((most - least) / 2));
  const shown = (steps: number): string => String(Number((steps * step).toPrecision(15)));
  return Number.isFinite(step)
    ? { least: shown(Math.floor(least / step)), most: shown(Math.ceil(most / step)) }
    : undefined;
}
