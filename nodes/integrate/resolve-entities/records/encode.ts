import { readFileSync, rmSync } from "node:fs";
import { hashText } from "@/algorithms/hashing";
import { shared } from "@/algorithms/shared-arrays";
import { gramRarity, readsGrams } from "../compare/grams";
import { Normaliser } from "./normalise";
import { type Dictionary, type FieldPlan, MISSING, textOf } from "./records";

const NEWLINE = 10;
const SLOT = 4;

/** Numbers the distinct texts that it is given, from 1. */
class Interner {
  size = 1;
  chars = new Uint16Array(1 << 16);
  readonly starts: Int32Array;
  readonly hashes: Int32Array;
  readonly checks: Int32Array;
  /** Open addressing. A slot is a hash, a second hash, and their value: 64 bits tell texts apart without reading them again. */
  private slots = new Int32Array(SLOT << 10);

  constructor(most: number) {
    this.starts = new Int32Array(most + 2);
    this.hashes = new Int32Array(most + 1);
    this.checks = new Int32Array(most + 1);
  }

  intern(text: Uint16Array, length: number): number {
    if (2 * SLOT * this.size > this.slots.length) this.growTable();
    const hash = hashText(text, 0, length);
    let check = length;
    for (let at = 0; at < length; at++) check = Math.imul(check + (text[at] ?? 0), 0x2c1b3c6d) ^ (check >>> 13);
    const slot = this.slotOf(hash, check);
    return this.slots[slot + 2] || this.fill(slot, hash, check, this.add(text, length, hash, check));
  }

  private slotOf(hash: number, check: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = Math.imul(hash, SLOT) & mask;
    while (slots[slot + 2] !== MISSING && (slots[slot] !== hash || slots[slot + 1] !== check))
      slot = (slot + SLOT) & mask;
    return slot;
  }

  private fill(slot: number, hash: number, check: number, value: number): number {
    this.slots[slot] = hash;
    this.slots[slot + 1] = check;
    this.slots[slot + 2] = value;
    return value;
  }

  /** The table grows with the dictionary, so that a column of few values stays in the cache. */
  private growTable(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    for (let slot = 0; slot < old.length; slot += SLOT) {
      const hash = old[slot] ?? 0;
      const check = old[slot + 1] ?? 0;
      if (old[slot + 2] !== MISSING) this.fill(this.slotOf(hash, check), hash, check, old[slot + 2] ?? MISSING);
    }
  }

  private add(text: Uint16Array, length: number, hash: number, check: number): number {
    const start = this.starts[this.size] ?? 0;
    if (start + length > this.chars.length) {
      const larger = new Uint16Array(this.chars.length * 2);
      larger.set(this.chars);
      this.chars = larger;
    }
    for (let at = 0; at < length; at++) this.chars[start + at] = text[at] ?? 0;
    this.hashes[this.size] = hash;
    this.checks[this.size] = check;
    this.starts[this.size + 1] = start + length;
    return this.size++;
  }
}

export interface EncodeTask {
  readonly plan: FieldPlan;
  /** One cell a line, in stored order. */
  readonly file: string;
  /** The record that each line belongs to. */
  readonly recordOfRow: Int32Array;
}

export function encodeColumn({ plan, file, recordOfRow }: EncodeTask): Dictionary {
  const bytes = readFileSync(file);
  rmSync(file);
  const normaliser = new Normaliser(plan.role);
  const interner = new Interner(recordOfRow.length);
  const values = shared(Int32Array, recordOfRow.length);
  for (let row = 0, from = 0; row < recordOfRow.length; row++) {
    let to = from;
    while (to < bytes.length && bytes[to] !== NEWLINE) to++;
    const length = normaliser.read(bytes, from, to);
    if (length > 0) values[recordOfRow[row] ?? 0] = interner.intern(normaliser.chars, length);
    from = to + 1;
  }
  return dictionaryOf(interner, values, plan);
}

function dictionaryOf(interner: Interner, values: Int32Array, plan: FieldPlan): Dictionary {
  const { size } = interner;
  const dictionary = {
    values,
    chars: shared(Uint16Array, interner.starts[size] ?? 0),
    starts: shared(Int32Array, size + 1),
    hashes: shared(Int32Array, size),
    checks: shared(Int32Array, size),
    counts: shared(Int32Array, size),
    rarity: shared(Float32Array, 0),
    numbers: shared(Float64Array, plan.comparison === "number" ? size : 0),
  };
  const { chars, starts, hashes, checks, counts, numbers } = dictionary;
  chars.set(interner.chars.subarray(0, chars.length));
  starts.set(interner.starts.subarray(0, starts.length));
  hashes.set(interner.hashes.subarray(0, size));
  checks.set(interner.checks.subarray(0, size));
  for (let record = 0; record < values.length; record++) {
    const value = values[record] ?? MISSING;
    if (value !== MISSING) counts[value] = (counts[value] ?? 0) + 1;
  }
  for (let value = 1; value < numbers.length; value++) numbers[value] = Number.parseFloat(textOf(dictionary, value));
  return readsGrams(plan) ? { ...dictionary, rarity: gramRarity(dictionary) } : dictionary;
}
