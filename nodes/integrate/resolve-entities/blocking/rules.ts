import { mix, randomBelow, tableSize } from "@/algorithms/hashing";
import { at, MISSING, pairsAmong, type Records } from "../records/records";
import { tellsWhere } from "../records/subject";
import type { Comparison, KeyPart } from "../settings";
import { type Key, keyHash, type Rule } from "./chains";

const PARTS: Partial<Record<Comparison, readonly KeyPart[]>> = {
  spelling: ["whole", "start"],
  words: ["whole", "first-word", "last-word"],
};

const RECORDS_SAMPLED = 8192;
const MOST_KEYS = 20;
const IMAGINED = 4096;
/** How often a field of a duplicate is taken to be wrong, and how often a part of it still survives. In percent. */
const SPOILED = 30;
const PART_SURVIVES = 40;
const MOVED = 15;

interface Option {
  readonly rule: Rule;
  /** Bit `k` is set if the rule uses key `k`. */
  readonly keys: number;
  /** How many others a record shares its block with, on average. */
  readonly crowd: number;
}

/**
 * Chooses equality rules by greedy set cover: each catches the most imagined duplicates that the others miss, for the
 * pairs that it costs. Also gives the share of those that the rules catch together.
 */
export function chooseRules(records: Records, most: number, largestBlock: number): { rules: Rule[]; caught: number } {
  const stride = Math.max(1, records.count / RECORDS_SAMPLED);
  const sample = Array.from({ length: Math.min(records.count, RECORDS_SAMPLED) }, (_, index) =>
    Math.floor(index * stride),
  );
  const keys = usefulKeys(records, sample);
  const options = ruleOptions(keys, records.count);
  const duplicates = imagineDuplicates(records, sample, keys);
  const missed = new Float64Array(IMAGINED).fill(1);
  const chosen: Option[] = [];
  while (chosen.length < most) {
    let best: Option | undefined;
    let bestWorth = 0;
    for (const option of options) {
      if (chosen.includes(option)) continue;
      let gain = 0;
      for (let index = 0; index < IMAGINED; index++) {
        if (((duplicates[index] ?? 0) & option.keys) === option.keys) gain += missed[index] ?? 0;
      }
      const worth =
        (gain * catchRate(option, largestBlock)) / (1 + (Math.min(option.crowd, largestBlock) / largestBlock) * 4);
      if (worth > bestWorth) [best, bestWorth] = [option, worth];
    }
    if (!best) break;
    for (let index = 0; index < IMAGINED; index++) {
      if (((duplicates[index] ?? 0) & best.keys) === best.keys)
        missed[index] = (missed[index] ?? 0) * (1 - catchRate(best, largestBlock));
    }
    chosen.push(best);
  }
  return { rules: chosen.map(({ rule }) => rule), caught: 1 - missed.reduce((sum, share) => sum + share) / IMAGINED };
}

function catchRate({ crowd }: Option, largestBlock: number): number {
  return 1 / (1 + (2 * crowd) / largestBlock);
}

interface SampledKey extends Key {
  /** For each sampled record; zero where it lacks the key. */
  readonly hashes: Int32Array;
}

/** The keys that most records have and that tell them apart best. */
function usefulKeys({ fields }: Records, sample: readonly number[]): SampledKey[] {
  const keys = fields.flatMap((field, index) =>
    (PARTS[field.comparison] ?? (["whole"] as const)).map((part) => {
      const hashes = Int32Array.from(sample, (record) => {
        const value = field.values[record] ?? MISSING;
        return value === MISSING ? 0 : keyHash(field, part, value);
      });
      const bits = Math.log2((pairsAmong(hashes.filter(Boolean).length) + 1) / (equalPairs(hashes) + 1));
      return { field: index, part, hashes, worth: (bits + 1) * field.filled * (part === "whole" ? 1 : 0.5) };
    }),
  );
  return keys.sort((a, b) => b.worth - a.worth).slice(0, MOST_KEYS);
}

function ruleOptions(keys: readonly SampledKey[], count: number): Option[] {
  const option = (indexes: readonly number[], hashes: Int32Array): Option => ({
    rule: indexes.map((index) => ({ field: at(keys, index).field, part: at(keys, index).part })),
    keys: indexes.reduce((mask, index) => mask | (1 << index), 0),
    crowd: (equalPairs(hashes) / (pairsAmong(hashes.length) + 1)) * count,
  });
  return keys.flatMap((key, index) => [
    option([index], key.hashes),
    ...keys.slice(0, index).flatMap((other, otherIndex) => {
      if (other.field === key.field && (other.part === "whole" || key.part === "whole")) return [];
      const both = key.hashes.map((hash, row) =>
        hash && other.hashes[row] ? mix(hash, (other.hashes[row] ?? 0) + 1) : 0,
      );
      return [option([otherIndex, index], both)];
    }),
  ]);
}

function equalPairs(hashes: Int32Array): number {
  const slots = new Int32Array(2 * tableSize(hashes.length));
  const mask = slots.length - 1;
  let pairs = 0;
  for (const hash of hashes) {
    if (hash === 0) continue;
    let slot = (hash << 1) & mask;
    while (slots[slot] !== 0 && slots[slot] !== hash) slot = (slot + 2) & mask;
    const earlier = slots[slot + 1] ?? 0;
    pairs += earlier;
    slots[slot] = hash;
    slots[slot + 1] = earlier + 1;
  }
  return pairs;
}

/** The keys on which each of some duplicates would agree: it has the gaps of two real records, and random errors. */
function imagineDuplicates({ fields }: Records, sample: readonly number[], keys: readonly SampledKey[]): Int32Array {
  const random = randomBelow(1);
  return Int32Array.from({ length: IMAGINED }, () => {
    const [a, b] = [random(sample.length), random(sample.length)];
    const moved = random(100) < MOVED;
    const spoiled = fields.map(() => random(100) < SPOILED);
    return keys.reduce((agreed, { field, part, hashes }, index) => {
      const { role } = at(fields, field);
      const survives = !spoiled[field] || (part !== "whole" && random(100) < PART_SURVIVES);
      return hashes[a] && hashes[b] && survives && !(moved && tellsWhere(role)) ? agreed | (1 << index) : agreed;
    }, 0);
  });
}
