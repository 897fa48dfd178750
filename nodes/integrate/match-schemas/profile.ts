import type { Table } from "@/core/table";
import { type ColumnName, readNames } from "./names";
import type { ColumnSample, CountedValue } from "./sample";
import { normalised, trigramVector, type Vector, wordVector } from "./vectors";

const SHOWN_VALUES = 5;
const YEAR = /\d{4}/;
const QUANTILES = [0.1, 0.3, 0.5, 0.7, 0.9];

/** The first pattern that a value fits gives its kind. */
const KINDS = {
  flag: /^(yes|no|true|false|y|n)$/i,
  email: /^\S+@\S+\.\S+$/,
  url: /^(https?:\/\/|www\.)\S+$/i,
  date: /^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}|(19|20)\d\d[01]\d[0-3]\d|\d\d?[ -]\p{L}{3,9}[ -]\d{4}|\p{L}{3,9}\.? \d\d?, \d{4})([T ]\d\d?:.*)?$/u,
  phone: /^(?=(\D*\d){9,15}\D*$)(?=[+(0]|.*\d[ .-]\d+[ .-]\d|\d+ \d)[\d ()+.-]+$/,
  number: /^[^\d\sA-Za-z]{0,2} ?\d[\d,]*(\.\d+)?(e[-+]?\d+)? ?[^\d]{0,5}$/,
  code: /^(?=.*\d)[\w./#-]+( [\w]{3})?$/,
  text: /^/,
} as const;

export type Kind = keyof typeof KINDS;
const KIND_NAMES = Object.keys(KINDS) as Kind[];

/** What the values of a column look like. */
export interface Content {
  readonly kind: Kind;
  readonly kinds: Vector;
  readonly shapes: Vector;
  readonly words: Vector;
  readonly grams: Vector;
  /** The share that hold a digit: of the distinct values or of the rows, whichever is less. */
  readonly digits: number;
  /** Quantiles of the logarithm of the values' lengths. */
  readonly lengths: readonly number[];
  /** Quantiles of the signed logarithm of the numbers, if the values are numbers. */
  readonly magnitudes: readonly number[] | null;
  /** Quantiles of the years, if the values are dates that spell them out. */
  readonly years: readonly number[] | null;
}

export type SampledColumn = {
  readonly source: string;
  readonly column: string;
  readonly type: string;
  readonly isKey: boolean;
  readonly name: ColumnName;
  readonly sample: ColumnSample;
};

export interface Profile extends SampledColumn {
  /** Null for a column with no values. */
  readonly content: Content | null;
}

export function sampledColumns(table: Table, samples: readonly ColumnSample[]): SampledColumn[] {
  const names = readNames(table.columns.map(({ name }) => name));
  return table.columns.flatMap(({ name: column, type }, index) => {
    const [name, sample] = [names[index], samples[index]];
    return name && sample ? { source: table.name, column, type, isKey: column === table.key, name, sample } : [];
  });
}

export function profileOf(column: SampledColumn): Profile {
  return { ...column, content: contentOf(column.sample) };
}

export function profileTable(table: Table, samples: readonly ColumnSample[]): Profile[] {
  return sampledColumns(table, samples).map(profileOf);
}

/** As much of a sample as it takes to show the column, once it has been compared. */
export function glimpseOf(sample: ColumnSample): ColumnSample {
  return { ...sample, sketch: [], values: sample.values.slice(0, SHOWN_VALUES) };
}

export function shownValues({ sample }: SampledColumn): string[] {
  return sample.values.slice(0, SHOWN_VALUES).map(({ text }) => text.slice(0, 120));
}

export function contentOf({ values, filled }: Pick<ColumnSample, "values" | "filled">): Content | null {
  if (values.length === 0) return null;
  const kinds = tally(values, (text) => KIND_NAMES.find((kind) => KINDS[kind].test(text)) ?? "text");
  const kind = KIND_NAMES.reduce((best, next) => ((kinds.get(next) ?? 0) > (kinds.get(best) ?? 0) ? next : best));
  const numbers = kind === "number" ? values.filter(({ text }) => KINDS.number.test(text)) : [];
  const dated = kind === "date" ? values.filter(({ text }) => YEAR.test(text)) : [];
  const wordy = values.filter(({ text }) => !/\d/.test(text));
  const lowered = (text: string): string => text.toLowerCase();
  const masked = (text: string): string => ` ${lowered(text.slice(0, 60)).replace(/\d/g, "9")} `;
  return {
    kind,
    kinds: normalised(Float32Array.from(KIND_NAMES, (name) => Math.sqrt(kinds.get(name) ?? 0))),
    shapes: trigramVector(
      tally(values, (text) => `^${shapeOf(text)}$`),
      256,
    ),
    words: wordVector(tally(values, lowered), 1024),
    grams: trigramVector(tally(values, masked), 1024),
    digits: 1 - Math.max(wordy.length / values.length, wordy.reduce((rows, { count }) => rows + count, 0) / filled),
    lengths: quantiles(values, (text) => Math.log(text.length)),
    magnitudes: kind === "number" ? quantiles(numbers, magnitudeOf) : null,
    years: dated.length > 0 ? quantiles(dated, (text) => Number(text.match(YEAR)?.[0])) : null,
  };
}

/** `Flat 12b` has the shape `Aa 9a`. */
function shapeOf(text: string): string {
  const start = text.slice(0, 60);
  // Unicode classes are several times slower.
  if (/^[ -~]*$/.test(start))
    return start
      .replace(/[a-z]+/g, "a")
      .replace(/[A-Z]+/g, "A")
      .replace(/\d+/g, "9");
  return start
    .replace(/[\p{Ll}\p{Lo}\p{M}]+/gu, "a")
    .replace(/\p{Lu}+/gu, "A")
    .replace(/\p{N}+/gu, "9");
}

function magnitudeOf(text: string): number {
  const number = Number(text.replaceAll(",", "").match(/-?\d+(\.\d+)?(e[-+]?\d+)?/)?.[0]);
  return Number.isFinite(number) ? Math.sign(number) * Math.log10(1 + Math.abs(number)) : 0;
}

/** A frequent value counts for more, but does not drown the others. */
function weightOf({ count }: CountedValue): number {
  return Math.sqrt(count);
}

function tally(values: readonly CountedValue[], featureOf: (text: string) => string): Map<string, number> {
  const totals = new Map<string, number>();
  for (const value of values) {
    const feature = featureOf(value.text);
    totals.set(feature, (totals.get(feature) ?? 0) + weightOf(value));
  }
  return totals;
}

function quantiles(values: readonly CountedValue[], measure: (text: string) => number): number[] {
  const points = values
    .map((value) => ({ at: measure(value.text), weight: weightOf(value) }))
    .sort((a, b) => a.at - b.at);
  const total = points.reduce((sum, { weight }) => sum + weight, 0);
  return QUANTILES.map((share) => {
    let remaining = share * total;
    for (const { at, weight } of points) {
      remaining -= weight;
      if (remaining <= 0) return at;
    }
    return 0;
  });
}
