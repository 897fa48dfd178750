import { nameSimilarity } from "./names";
import type { Content, Profile } from "./profile";
import type { Evidence } from "./questions";
import { type ColumnSample, SKETCH_SIZE } from "./sample";
import { cosine } from "./vectors";

/** The log odds that two columns hold the same thing, and why. */
export type Comparison = {
  readonly weight: number;
  readonly evidence: Evidence;
};

/** Kinds that few columns have, so that agreeing on one is evidence in itself. */
const TELLING_KINDS: Partial<Record<Content["kind"], number>> = { email: 2, phone: 2, date: 0.5, url: 1 };

export function compareColumns(a: Profile, b: Profile): Comparison {
  const name = nameSimilarity(a.name, b.name);
  // Names that say nothing leave the values to decide; names that differ count against a match.
  const byName = name === null ? 1.3 : 6 * name;
  if (!a.content || !b.content) {
    return { weight: byName - 3.5, evidence: { name, values: null, format: null, distribution: null, via: null } };
  }
  const [left, right] = [a.content, b.content];
  const kinds = cosine(left.kinds, right.kinds);
  const values = sharedValues(a, b, left, right);
  const format = kinds * (0.3 + 0.7 * cosine(left.shapes, right.shapes));
  const distribution = spreadSimilarity(left, right) * (0.5 + 0.5 * repetitionSimilarity(a.sample, b.sample));
  const byKind = left.kind === right.kind ? (TELLING_KINDS[left.kind] ?? 0) : 0;
  const byLooks = 2 * format + 2.5 * distribution * kinds + byKind;
  // Many unrelated columns look alike. Where names speak and do not agree, looks alone make no match.
  const credit = name === null || byKind >= 2 ? 1 : Math.min(1, 0.7 + name + values / 2);
  const weight = -5 + byName + 5 * values + credit * byLooks;
  return { weight, evidence: { name, values, format, distribution, via: null } };
}

/** Columns that share neither a kind of value nor any of a name are not worth comparing at second hand. */
export function couldVouch(a: Profile, b: Profile): boolean {
  return !a.content || !b.content || cosine(a.content.kinds, b.content.kinds) > 0 || !!nameSimilarity(a.name, b.name);
}

function sharedValues(a: Profile, b: Profile, left: Content, right: Content): number {
  const overlap = containment(a.sample, b.sample);
  // Small numbers and yes or no turn up in unrelated columns.
  if (left.kind === "flag" || right.kind === "flag") return left.kind === right.kind ? 0.25 : 0;
  if (left.magnitudes && right.magnitudes) return overlap * Math.min(0.8, 0.1 + Math.abs(left.magnitudes[2] ?? 0) / 8);
  const wording = (cosine(left.words, right.words) + cosine(left.grams, right.grams)) / 2;
  const isPatterned = left.kind === "date" || left.kind === "phone";
  return 1 - (1 - overlap * (isPatterned ? 0.6 : 1)) * (1 - wording * (isPatterned ? 0.2 : 0.9));
}

/** The share of the smaller column's values that the other has, over the range of hashes that both sketches cover. */
function containment({ sketch: a }: ColumnSample, { sketch: b }: ColumnSample): number {
  let [inA, inB, shared] = [0, 0, 0];
  while (inA < a.length && inB < b.length) {
    const gap = (a[inA] ?? 0) - (b[inB] ?? 0);
    if (gap <= 0) inA++;
    if (gap >= 0) inB++;
    if (gap === 0) shared++;
  }
  // A sketch that is not full holds all its column's values, so the rest of the other is in range too.
  if (inA === a.length && a.length < SKETCH_SIZE) inB = b.length;
  else if (inB === b.length && b.length < SKETCH_SIZE) inA = a.length;
  return shared / (Math.min(inA, inB) + 1);
}

function spreadSimilarity(a: Content, b: Content): number {
  if (a.years && b.years) {
    // Dates of birth and dates of purchase look alike, but lie decades apart.
    const span = (years: readonly number[]): number => (years.at(-1) ?? 0) - (years[0] ?? 0);
    return Math.exp(-meanGap(a.years, b.years) / (5 + Math.min(span(a.years), span(b.years)) / 2));
  }
  if (a.kind === b.kind && TELLING_KINDS[a.kind] && a.kind !== "url") return 1;
  if (a.magnitudes && b.magnitudes) return Math.exp(-meanGap(a.magnitudes, b.magnitudes));
  return Math.exp(-1.2 * meanGap(a.lengths, b.lengths));
}

/** Compares the chance that two rows agree, down to the least that the smaller column could show. */
function repetitionSimilarity(a: ColumnSample, b: ColumnSample): number {
  const pairs = ({ filled }: ColumnSample): number => Math.max(1, (filled * (filled - 1)) / 2);
  const floor = Math.max(0.002, 1 / Math.min(pairs(a), pairs(b)));
  const [x, y] = [a.equalPairs / pairs(a) + floor, b.equalPairs / pairs(b) + floor];
  return Math.sqrt(Math.min(x, y) / Math.max(x, y));
}

function meanGap(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, index) => sum + Math.abs(value - (b[index] ?? 0)), 0) / a.length;
}

/** The evidence in a sentence. */
export function explain({ name, values, format, distribution, via }: Evidence): string {
  const graded = (amount: number | null, ...grades: (readonly [number, string])[]): string | undefined =>
    amount === null ? undefined : grades.find(([least]) => amount >= least)?.[1];
  const findings = [
    graded(name, [1, "the same name"], [0.4, "a similar name"], [0, "a different name"]),
    graded(values, [0.6, "many values in common"], [0.25, "some likeness in its values"], [0, "few values in common"]),
    graded(format, [0.8, "the same format"], [0.5, "a similar format"], [0, "a different format"]),
    graded(distribution, [0.7, "a similar spread"]),
  ].filter((finding) => finding !== undefined);
  if (findings.length === 0) return "There is nothing to compare.";
  return `${via ? `Beside "${via.column}" of ${via.source}, it` : "It"} has ${new Intl.ListFormat("en-GB").format(findings)}.`;
}
