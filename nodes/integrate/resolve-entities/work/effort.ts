import { clamp } from "@/algorithms/odds";
import type { Records } from "../records/records";

// Work is cut up by effort, which follows from the data alone. Its unit is one character of one pair, compared: a core
// gets through some fifty million in a second.

export const GRAIN = {
  /** A chunk is one thread's task, and one file. */
  chunk: 25e6,
  /** A part is one worker's task. It has to be worth an activity, and reading the dictionaries. */
  part: 150e6,
};

/** Threads are started for so many records, or for a stage of so much effort. */
export const WORTH_THREADS = { records: 30_000, effort: 75e6 };

/** Working out a pair's text features takes this many times the effort of comparing it. */
export const DESCRIBING = 5;

const FOR_EACH_FIELD = 4;
/** Larger chunks save nothing, and every thread has one or two in memory. */
const MOST_PAIRS = 250_000;
/** Every part reads all the dictionaries, so a fixed size would make that cost grow with the square of the table. */
const MOST_PARTS = 64;

export function effortOfPair({ fields, count }: Records): number {
  let characters = 0;
  for (const { counts, starts } of fields) {
    for (let value = 1; value < counts.length; value++)
      characters += (counts[value] ?? 0) * ((starts[value + 1] ?? 0) - (starts[value] ?? 0));
  }
  return characters / Math.max(1, count) + FOR_EACH_FIELD * fields.length;
}

export function pairsInChunk(records: Records): number {
  return Math.min(MOST_PAIRS, Math.ceil(GRAIN.chunk / effortOfPair(records)));
}

/** Deals chunks, in their order, into equal parts. Their number is a power of two, which few workers divide evenly. */
export function intoParts<Piece>(pieces: readonly Piece[], effort: number): Piece[][] {
  const parts = Math.min(pieces.length, clamp(2 ** Math.floor(Math.log2(effort / GRAIN.part)), 1, MOST_PARTS));
  const start = (part: number): number => Math.floor((part * pieces.length) / parts);
  return Array.from({ length: parts }, (_, part) => pieces.slice(start(part), start(part + 1)));
}
