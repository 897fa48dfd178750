import { hashText, mix, tableSize } from "@/algorithms/hashing";
import { shared } from "@/algorithms/shared-arrays";
import { wordEnd } from "../compare/words";
import { SPACE } from "../records/normalise";
import { at, type Field, MISSING, type Records } from "../records/records";
import type { KeyPart } from "../settings";

/** Records that are equal in every key of a rule form a block. */
export type Key = { readonly field: number; readonly part: KeyPart };
export type Rule = readonly Key[];

export const NONE = -1;
const START_LENGTH = 3;
/** In a block too large to compare in full, each record is compared with this many, which keeps its duplicates connected. */
const IN_HUGE_BLOCK = 2;

/** A key's hash for a value that is not missing. */
export function keyHash({ chars, starts, hashes }: Field, part: KeyPart, value: number): number {
  if (part === "whole") return hashes[value] ?? 0;
  const from = starts[value] ?? 0;
  const to = starts[value + 1] ?? 0;
  if (part === "start") return hashText(chars, from, Math.min(to, from + START_LENGTH));
  if (part === "first-word") return hashText(chars, from, wordEnd(chars, from, to));
  let start = to;
  while (start > from && chars[start - 1] !== SPACE) start--;
  return hashText(chars, start, to);
}

/** A rule's blocks, as chains: a record is compared with the next `reach` records of its block that it may match. */
export interface Chains {
  readonly next: Int32Array;
  /** Where a record's walk starts: past the rest of its own source, if that is free of duplicates. */
  readonly first: Int32Array;
  readonly reach: Uint16Array;
}

export interface ChainTask {
  readonly records: Records;
  readonly rule: Rule;
  readonly largestBlock: number;
}

export function chainBlocks({ records, rule, largestBlock }: ChainTask): Chains {
  const next = linkBlocks(blockHashes(records, rule));
  const anyFree = records.sources.some((source) => source.duplicateFree);
  const first = anyFree ? shared(Int32Array, records.count) : next;
  const reach = shared(Uint16Array, records.count);
  // How many records there are from each to the end of its block.
  const sizes = new Int32Array(records.count);
  for (const { from, to, duplicateFree } of records.sources.toReversed()) {
    for (let record = to - 1; record >= from; record--) {
      const following = next[record] ?? NONE;
      sizes[record] = following === NONE ? 1 : 1 + (sizes[following] ?? 0);
      first[record] = duplicateFree && following !== NONE && following < to ? (first[following] ?? NONE) : following;
    }
  }
  for (let record = 0; record < records.count; record++) {
    const following = next[record] ?? NONE;
    if (following === NONE) continue;
    // A huge block's mark is a negative size, which is passed down its chain.
    const size = sizes[record] ?? 0;
    const isHuge = size < 0 || size > largestBlock;
    if (isHuge) sizes[following] = -1;
    reach[record] = isHuge ? IN_HUGE_BLOCK : size - 1;
  }
  return { next, first, reach };
}

/** Zero for a record that lacks a key. Unequal keys that hash alike only add a pair to compare. */
function blockHashes({ count, fields }: Records, rule: Rule): Int32Array {
  const hashes = new Int32Array(count).fill(1);
  for (const { field: index, part } of rule) {
    const field = at(fields, index);
    const { values } = field;
    for (let record = 0; record < count; record++) {
      const value = values[record] ?? MISSING;
      const hash = hashes[record] ?? 0;
      hashes[record] = value === MISSING || hash === 0 ? 0 : mix(hash, keyHash(field, part, value));
    }
  }
  return hashes;
}

function linkBlocks(hashes: Int32Array): Int32Array {
  const next = shared(Int32Array, hashes.length).fill(NONE);
  const slots = new Int32Array(2 * tableSize(hashes.length));
  const mask = slots.length - 1;
  for (let record = hashes.length - 1; record >= 0; record--) {
    const hash = hashes[record] ?? 0;
    if (hash === 0) continue;
    let slot = (hash << 1) & mask;
    while (slots[slot] !== 0 && slots[slot] !== hash) slot = (slot + 2) & mask;
    if (slots[slot] === hash) next[record] = slots[slot + 1] ?? NONE;
    slots[slot] = hash;
    slots[slot + 1] = record;
  }
  return next;
}
