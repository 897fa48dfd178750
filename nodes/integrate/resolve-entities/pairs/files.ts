import { readFileSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import type { Span } from "@/algorithms/shared-arrays";
import type { Compared } from "../compare/comparer";
import type { PairList } from "./list";

// The compared pairs are never all in memory. They lie in files, a chunk in each, and are read one chunk at a time.

/** The pairs whose left record lies in one span. */
export interface Chunk extends PairList, Compared {
  readonly cosines: readonly Uint8Array[];
}

/** What the text learner makes of a chunk's pairs. */
export interface Description {
  readonly headline: number;
  readonly features: Uint8Array;
  readonly alignments: Int32Array;
}

/** A chunk's span and size, its file, and that of its description. A file is a path, or in the store a digest. */
export type ChunkFile = Span & { readonly pairs: number; readonly file: string; readonly description?: string };

/** The version of V8's wire format, which says who can read these files. It outlasts many releases of Node. */
export const FILE_FORMAT = serialize(null).readUInt8(1);

export function writeArrays(file: string, arrays: object): void {
  writeFileSync(file, serialize(arrays));
}

export function readArrays<Arrays>(file: string): Arrays {
  return deserialize(readFileSync(file));
}

export function writeChunk(file: string, { starts, right, levels, cosines }: Chunk): void {
  writeArrays(file, { starts, right, levels, cosines });
}

export function readChunk({ from, file, description }: ChunkFile): Chunk & Partial<Description> {
  const stored = readArrays<Omit<Chunk, "from" | "left">>(file);
  return {
    ...stored,
    from,
    left: leftRecords(from, stored.starts),
    ...(description && readArrays<Description>(description)),
  };
}

export function* readChunks(files: readonly ChunkFile[]): Generator<Chunk> {
  for (const file of files) yield readChunk(file);
}

export function leftRecords(from: number, starts: Int32Array): Int32Array {
  const left = new Int32Array(starts.at(-1) ?? 0);
  for (let index = 1, pair = 0; index < starts.length; index++) {
    for (const end = starts[index] ?? 0; pair < end; pair++) left[pair] = from + index - 1;
  }
  return left;
}
