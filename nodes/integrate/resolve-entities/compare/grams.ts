import { shared } from "@/algorithms/shared-arrays";
import { LONGEST, SPACE } from "../records/normalise";
import { type Dictionary, MISSING } from "../records/records";

const GRAM_BITS = 18;
export const GRAM_SLOTS = 1 << GRAM_BITS;
export const MOST_GRAMS = 2 * LONGEST + 2;
const RECORDS_COUNTED = 100_000;

function slotOf(hash: number): number {
  return Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> (32 - GRAM_BITS);
}

/** Writes the hashed grams of a value, and gives their number: each word, and its runs of three characters. */
export function gramsOf({ chars, starts }: Dictionary, value: number, into: Int32Array): number {
  const to = starts[value + 1] ?? 0;
  let count = 0;
  let first = SPACE;
  let second = SPACE;
  let word = 0;
  for (let at = starts[value] ?? 0; at <= to; at++) {
    const char = at < to ? (chars[at] ?? 0) : SPACE;
    if (second !== SPACE) into[count++] = slotOf(Math.imul(Math.imul(first, 0x01000193) + second, 0x2c1b3c6d) + char);
    if (char !== SPACE) word = Math.imul(word + char, 0x01000193);
    else if (word !== 0) {
      into[count++] = slotOf(word);
      word = 0;
    }
    first = second;
    second = char;
  }
  return count;
}

/** How rare a word is in its column, from 0 to about 1. */
export function wordRarity({ chars, rarity, values }: Dictionary, from: number, to: number): number {
  let word = 0;
  for (let at = from; at < to; at++) word = Math.imul(word + (chars[at] ?? 0), 0x01000193);
  return (rarity[slotOf(word)] ?? 0) / inverseFrequency(1, Math.min(values.length, RECORDS_COUNTED));
}

export function inverseFrequency(holders: number, records: number): number {
  return Math.log((records + 2) / (holders + 1));
}

/** The inverse document frequency of each gram, over an even sample of the records. */
export function gramRarity(dictionary: Dictionary): Float32Array {
  const { values } = dictionary;
  const rarity = shared(Float32Array, GRAM_SLOTS);
  const lastHolder = new Int32Array(GRAM_SLOTS).fill(-1);
  const grams = new Int32Array(MOST_GRAMS);
  const stride = Math.ceil(values.length / RECORDS_COUNTED);
  let counted = 0;
  for (let record = 0; record < values.length; record += stride) {
    const value = values[record] ?? MISSING;
    if (value === MISSING) continue;
    counted++;
    for (let index = gramsOf(dictionary, value, grams) - 1; index >= 0; index--) {
      const gram = grams[index] ?? 0;
      if (lastHolder[gram] !== record) rarity[gram] = (rarity[gram] ?? 0) + 1;
      lastHolder[gram] = record;
    }
  }
  for (let gram = 0; gram < GRAM_SLOTS; gram++) rarity[gram] = inverseFrequency(rarity[gram] ?? 0, counted);
  return rarity;
}

const aGrams = new Int32Array(MOST_GRAMS);
const bGrams = new Int32Array(MOST_GRAMS);
/** Bit 1: the first value has the gram. Bit 2: the second has. All zero between calls. */
const seen = new Uint8Array(GRAM_SLOTS);

/** The TF-IDF cosine of two values' sets of grams. */
export function gramCosine(dictionary: Dictionary, a: number, b: number): number {
  const { rarity } = dictionary;
  const aCount = gramsOf(dictionary, a, aGrams);
  const bCount = gramsOf(dictionary, b, bGrams);
  let aNorm = 0;
  let bNorm = 0;
  let both = 0;
  for (let index = 0; index < aCount; index++) {
    const gram = aGrams[index] ?? 0;
    const weight = rarity[gram] ?? 0;
    if (seen[gram] === 0) aNorm += weight * weight;
    seen[gram] = 1;
  }
  for (let index = 0; index < bCount; index++) {
    const gram = bGrams[index] ?? 0;
    const marks = seen[gram] ?? 0;
    if (marks > 1) continue;
    const weight = rarity[gram] ?? 0;
    bNorm += weight * weight;
    both += marks * weight * weight;
    seen[gram] = 2;
  }
  for (let index = 0; index < aCount; index++) seen[aGrams[index] ?? 0] = 0;
  for (let index = 0; index < bCount; index++) seen[bGrams[index] ?? 0] = 0;
  return both === 0 ? 0 : both / Math.sqrt(aNorm * bNorm);
}
