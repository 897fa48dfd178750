import type { Comparison, Role } from "../settings";

export type FieldPlan = { readonly column: string; readonly role: Role; readonly comparison: Comparison };

/** A column as a dictionary. Value ids follow the stored order of the rows, so no result may depend on them. */
export interface Dictionary {
  /** Each record's value; `MISSING` for none. */
  readonly values: Int32Array;
  /** Value `v` is the normalised text from `starts[v]` to `starts[v + 1]`. */
  readonly chars: Uint16Array;
  readonly starts: Int32Array;
  readonly hashes: Int32Array;
  /** A second hash. The two together tell a value from any other, in this run or another. */
  readonly checks: Int32Array;
  /** How many records hold each value. */
  readonly counts: Int32Array;
  /** For text: the inverse document frequency of each hashed gram. */
  readonly rarity: Float32Array;
  /** For quantities: each value as a number. */
  readonly numbers: Float64Array;
}

export interface Field extends FieldPlan, Dictionary {
  /** How many records have a value. */
  readonly filled: number;
  /** Values that stand for "unknown", and were taken as missing. */
  readonly placeholders: readonly string[];
}

export interface Source {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  /** The user has said so, and it is a constraint. */
  readonly duplicateFree: boolean;
  /** It is free of duplicates, or seems nearly so. Its records are then rivals for a match. */
  readonly distinct: boolean;
}

/** The records, numbered in order of source and key, so that nothing depends on the order that they came in. */
export interface Records {
  readonly count: number;
  readonly fields: readonly Field[];
  readonly sources: readonly Source[];
  readonly sourceOf: Int32Array;
  /** 1 for a record that has a near copy in its own source, if those were looked for. */
  readonly twins?: Uint8Array;
}

/** Pairs of records. Candidates have `left < right`, and are sorted. */
export interface Pairs {
  readonly left: Int32Array;
  readonly right: Int32Array;
}

export const MISSING = 0;

export function textOf({ chars, starts }: Dictionary, value: number): string {
  return String.fromCharCode(...chars.subarray(starts[value], starts[value + 1]));
}

/** Two records of one duplicate-free source never can. */
export function mayMatch({ sources, sourceOf }: Records, a: number, b: number): boolean {
  return a !== b && (sourceOf[a] !== sourceOf[b] || !sources[sourceOf[a] ?? 0]?.duplicateFree);
}

export function withinDistinctSource({ sources, sourceOf }: Records, a: number, b: number): boolean {
  return sourceOf[a] === sourceOf[b] && sources.length > 1 && sources[sourceOf[a] ?? 0]?.distinct === true;
}

export function pairsAmong(count: number): number {
  return (count * (count - 1)) / 2;
}

/** How many pairs of records may match. */
export function possiblePairs({ count, sources }: Records): number {
  return sources.reduce(
    (pairs, { from, to, duplicateFree }) => pairs - (duplicateFree ? pairsAmong(to - from) : 0),
    pairsAmong(count),
  );
}

/** The element of a list that must be there. */
export function at<T>(list: readonly T[], index: number): T {
  const element = list[index];
  if (element === undefined) throw new RangeError(`There is no element ${index} among ${list.length}.`);
  return element;
}
