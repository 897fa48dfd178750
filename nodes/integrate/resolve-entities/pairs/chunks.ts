import type { Span } from "@/algorithms/shared-arrays";
import { type Blocks, type CollectTask, collectPairs } from "../blocking/collect";
import { compareSpan } from "../compare/comparer";
import { readsGrams } from "../compare/grams";
import type { Records } from "../records/records";
import { type Corpus, describeSpan, FEATURES } from "../text/features";
import type { Earlier } from "./earlier";
import { type ChunkFile, type Description, leftRecords, readChunk, writeArrays, writeChunk } from "./files";
import { reuseAlignments, reuseComparisons } from "./reuse";

/** Cuts the records into spans with at most so many pairs each, or with one record that has more. */
export function chunkSpans({ chains, neighbours }: Blocks, count: number, most: number): Span[] {
  const sizes = new Int32Array(count);
  for (const { reach } of chains) {
    for (let record = 0; record < count; record++) sizes[record] = (sizes[record] ?? 0) + (reach[record] ?? 0);
  }
  const spans: Span[] = [];
  let from = 0;
  for (let record = 0, pairs = 0; record < count; record++) {
    const found = neighbours ? (neighbours.starts[record + 1] ?? 0) - (neighbours.starts[record] ?? 0) : 0;
    const size = (sizes[record] ?? 0) + found;
    if (pairs > 0 && pairs + size > most) {
      spans.push({ from, to: record });
      [from, pairs] = [record, 0];
    }
    pairs += size;
  }
  return from < count ? [...spans, { from, to: count }] : spans;
}

export interface ChunkTask extends CollectTask {
  readonly records: Records;
  readonly earlier: Earlier | undefined;
  readonly file: string;
}

/** Collects the pairs of a span of records, compares what the last run did not, and writes them to a file. */
export function compareChunk(task: ChunkTask): { pairs: number; reused: number; pairsByRule: Float64Array } {
  const { records, earlier, file, from } = task;
  const { starts, right, pairsByRule } = collectPairs(task);
  const chunk = {
    from,
    starts,
    left: leftRecords(from, starts),
    right,
    levels: new Uint8Array(right.length * records.fields.length),
    cosines: records.fields.map((field) => new Uint8Array(readsGrams(field) ? 2 * right.length : 0)),
  };
  const reused = earlier ? reuseComparisons(records, earlier, chunk) : 0;
  compareSpan({ records, pairs: chunk, from: 0, to: right.length });
  writeChunk(file, chunk);
  return { pairs: right.length, reused, pairsByRule };
}

export interface DescribeTask {
  readonly records: Records;
  readonly corpus: Corpus;
  readonly chunk: ChunkFile;
  readonly earlier: Earlier | undefined;
  readonly file: string;
}

/** Writes the text features of a chunk's pairs to a file. */
export function describeChunk({ records, corpus, chunk, earlier, file }: DescribeTask): void {
  const pairs = readChunk(chunk);
  const description: Description = {
    headline: corpus.headline,
    features: new Uint8Array(chunk.pairs * FEATURES.length),
    alignments: new Int32Array(2 * chunk.pairs),
  };
  if (earlier) reuseAlignments(earlier, pairs, description);
  describeSpan({ ...description, records, corpus, pairs, from: 0, to: chunk.pairs });
  writeArrays(file, description);
}
