import { shared } from "@/algorithms/shared-arrays";
import { LONGEST, SPACE } from "../records/normalise";
import type { Dictionary, FieldPlan } from "../records/records";

const GRAM_BITS = 18;
export const GRAM_SLOTS = 1 << GRAM_BITS;
export const MOST_GRAMS = 2 * LONGEST + 2;
const RECORDS_COUNTED = 100_000;

export function readsGrams({ comparison }: FieldPlan): boolean {
  return comparison === "words" || comparison === "passage";
}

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

const RUN = 5;

/** Like `gramsOf`, but with runs of five characters that take no notice of spaces. Far fewer records share one. */
export function longGramsOf({ chars, starts }: Dictionary, value: number, into: Int32Array): number {
  const to = starts[value + 1] ?? 0;
  let count = 0;
  let run = 0;
  let word = 0;
  for (let at = starts[value] ?? 0, read = 0; at <= to; at++) {
    const char = at < to ? (chars[at] ?? 0) : SPACE;
    if (char === SPACE) {
      if (word !== 0) into[count++] = slotOf(word);
      word = 0;
      continue;
    }
    word = Math.imul(word + char, 0x01000193);
    // Each character is shifted out of the 30 bits again after five more.
    run = ((run << 6) + (char ^ (char >>> 6))) & 0x3fffffff;
    if (++read >= RUN - 1) into[count++] = slotOf(run);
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

/**
 * The inverse document frequency of each gram. In a large table the values are sampled by their hash, in proportion to
 * their holders, so that the sample stays much the same when records are added.
 */
export function gramRarity(dictionary: Dictionary): Float32Array {
  const { values, counts, hashes } = dictionary;
  const holders = new Int32Array(GRAM_SLOTS);
  const lastHolder = new Int32Array(GRAM_SLOTS);
  const grams = new Int32Array(MOST_GRAMS);
  const stride = Math.max(1, Math.ceil(values.length / RECORDS_COUNTED));
  let counted = 0;
  for (let value = 1; value < counts.length; value++) {
    const count = counts[value] ?? 0;
    if (((hashes[value] ?? 0) >>> 0) * stride >= count * 2 ** 32) continue;
    const weight = Math.max(count, stride);
    counted += weight;
    for (let index = gramsOf(dictionary, value, grams) - 1; index >= 0; index--) {
      const gram = grams[index] ?? 0;
      if (lastHolder[gram] !== value) holders[gram] = (holders[gram] ?? 0) + weight;
      lastHolder[gram] = value;
    }
  }
  const rarity = shared(Float32Array, GRAM_SLOTS);
  for (let gram = 0; gram < GRAM_SLOTS; gram++)
    rarity[gram] = inverseFrequency((holders[gram] ?? 0) / stride, counted / stride);
  return rarity;
}

const aGrams = new Int32Array(MOST_GRAMS);
const bGrams = new Int32Array(MOST_GRAMS);
/** Bit 1: the value in hand has the gram. Bit 2, within a call: the other value has. */
const seen = new Uint8Array(GRAM_SLOTS);
/** Pairs come sorted, so the first value of one call is usually that of the next. A column is known by its rarities. */
const inHand = { rarity: new Float32Array(0) as Float32Array, value: 0, grams: 0, norm: 0 };

function takeInHand(dictionary: Dictionary, value: number): void {
  const { rarity } = dictionary;
  for (let index = 0; index < inHand.grams; index++) seen[aGrams[index] ?? 0] = 0;
  const grams = gramsOf(dictionary, value, aGrams);
  let norm = 0;
  for (let index = 0; index < grams; index++) {
    const gram = aGrams[index] ?? 0;
    const weight = rarity[gram] ?? 0;
    if (seen[gram] === 0) norm += weight * weight;
    seen[gram] = 1;
  }
  inHand.rarity = rarity;
  inHand.value = value;
  inHand.grams = grams;
  inHand.norm = norm;
}

/** The TF-IDF cosine of two values' sets of grams. */
export function gramCosine(dictionary: Dictionary, a: number, b: number): number {
  const { rarity } = dictionary;
  if (inHand.value !== a || inHand.rarity !== rarity) takeInHand(dictionary, a);
  const count = gramsOf(dictionary, b, bGrams);
  let norm = 0;
  let both = 0;
  for (let index = 0; index < count; index++) {
    const gram = bGrams[index] ?? 0;
    const marks = seen[gram] ?? 0;
    if (marks > 1) continue;
    const weight = rarity[gram] ?? 0;
    norm += weight * weight;
    both += marks * weight * weight;
    seen[gram] = marks | 2;
  }
  for (let index = 0; index < count; index++) {
    const gram = bGrams[index] ?? 0;
    seen[gram] = (seen[gram] ?? 0) & 1;
  }
  return both === 0 ? 0 : both / Math.sqrt(inHand.norm * norm);
}
