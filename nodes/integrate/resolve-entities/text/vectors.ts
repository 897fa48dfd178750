import { addTo, type Lists } from "@/algorithms/lists";
import { shared } from "@/algorithms/shared-arrays";
import { GRAM_SLOTS, gramsOf, inverseFrequency, MOST_GRAMS } from "../compare/grams";
import { type Field, MISSING, type Records } from "../records/records";
import type { Role } from "../settings";

/** How much a gram counts, by where it stands. A description says much that is not about identity. */
const EMPHASIS: Partial<Record<Role, number>> = { "long-text": 0.35, number: 0, category: 0, date: 0.5, place: 0.5 };

/** Each record's text as a TF-IDF vector of unit length, whatever columns it stands in. Rarest grams come first. */
export interface Vectors extends Lists {
  readonly weights: Float32Array;
}

/** Lists a record's distinct grams, each with the greatest emphasis that it has in any field. */
class RecordGrams {
  readonly grams: Int32Array;
  readonly emphasis = new Float32Array(GRAM_SLOTS);
  private size = 0;
  private readonly ofValue = new Int32Array(MOST_GRAMS);
  private readonly fields: readonly Field[];

  constructor(
    fields: readonly Field[],
    private readonly split: typeof gramsOf,
  ) {
    this.fields = fields.filter(({ role }) => EMPHASIS[role] !== 0);
    this.grams = new Int32Array(MOST_GRAMS * fields.length);
  }

  read(record: number): number {
    const { grams, emphasis, ofValue } = this;
    while (this.size > 0) emphasis[grams[--this.size] ?? 0] = 0;
    for (const field of this.fields) {
      const value = field.values[record] ?? MISSING;
      const weight = EMPHASIS[field.role] ?? 1;
      for (let index = value === MISSING ? -1 : this.split(field, value, ofValue) - 1; index >= 0; index--) {
        const gram = ofValue[index] ?? 0;
        if (emphasis[gram] === 0) grams[this.size++] = gram;
        emphasis[gram] = Math.max(emphasis[gram] ?? 0, weight);
      }
    }
    return this.size;
  }
}

const ENTRIES_IN_ALL = 16_000_000;
const FEWEST_KEPT = 12;

/** In a large table each record keeps only its rarest shared grams, so that memory stays bounded. */
export function recordVectors({ count, fields }: Records, split = gramsOf): Vectors {
  const reader = new RecordGrams(fields, split);
  const holders = new Int32Array(GRAM_SLOTS);
  const most = Math.max(FEWEST_KEPT, Math.floor(ENTRIES_IN_ALL / Math.max(1, count)));
  let entries = 0;
  for (let record = 0; record < count; record++) {
    const size = reader.read(record);
    for (let index = 0; index < size; index++) addTo(holders, reader.grams[index] ?? 0, 1);
    entries += Math.min(size, most);
  }
  const rarity = Float32Array.from(holders, (held) => inverseFrequency(held, count));
  const starts = shared(Int32Array, count + 1);
  const items = shared(Int32Array, entries);
  const weights = shared(Float32Array, entries);
  const ranked = new Float64Array(reader.grams.length);
  for (let record = 0, end = 0; record < count; record++) {
    let norm = 0;
    let sharedGrams = 0;
    for (let index = reader.read(record) - 1; index >= 0; index--) {
      const gram = reader.grams[index] ?? 0;
      norm += ((rarity[gram] ?? 0) * (reader.emphasis[gram] ?? 0)) ** 2;
      if ((holders[gram] ?? 0) > 1) ranked[sharedGrams++] = (holders[gram] ?? 0) * GRAM_SLOTS + gram;
    }
    ranked.subarray(0, sharedGrams).sort();
    for (let index = 0; index < Math.min(sharedGrams, most); index++, end++) {
      const gram = (ranked[index] ?? 0) % GRAM_SLOTS;
      items[end] = gram;
      weights[end] = ((rarity[gram] ?? 0) * (reader.emphasis[gram] ?? 0)) / Math.sqrt(norm);
    }
    starts[record + 1] = end;
  }
  return { starts, items: items.subarray(0, starts[count]), weights };
}

/** The weight of each gram of one record. All zero between calls. */
const spread = new Float32Array(GRAM_SLOTS);

export function vectorCosine({ starts, items, weights }: Vectors, a: number, b: number): number {
  const from = starts[a] ?? 0;
  const to = starts[a + 1] ?? 0;
  for (let entry = from; entry < to; entry++) spread[items[entry] ?? 0] = weights[entry] ?? 0;
  let dot = 0;
  for (let entry = starts[b] ?? 0, end = starts[b + 1] ?? 0; entry < end; entry++)
    dot += (spread[items[entry] ?? 0] ?? 0) * (weights[entry] ?? 0);
  for (let entry = from; entry < to; entry++) spread[items[entry] ?? 0] = 0;
  return dot;
}
