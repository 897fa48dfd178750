import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Digest, Json } from "@/core/json";
import type { Memo } from "@/engine/runner";
import type { ChunkFile } from "./files";

/** Where work is kept: for the next round of answers, and for the next run. */
export interface Shelf {
  /** Gives what `learn` gave the last time, for the same records and settings. */
  remember<Learned extends Json>(name: string, learn: () => Promise<Learned>): Promise<Learned>;
  readonly memo: Memo;
  readonly scratch: string;
  readonly memoryMb: number;
}

/** Has `write` make a file, and stores it. */
export async function shelve<Result>(
  { memo, scratch }: Shelf,
  write: (file: string) => Promise<Result>,
): Promise<{ digest: Digest; result: Result }> {
  const file = join(scratch, randomUUID());
  const result = await write(file);
  return { digest: await memo.adopt(file), result };
}

/** Stored chunks, with paths in place of their digests. */
export function located({ memo }: Shelf, chunks: readonly ChunkFile[]): ChunkFile[] {
  return chunks.map((chunk) => ({
    ...chunk,
    file: memo.path(chunk.file),
    description: chunk.description && memo.path(chunk.description),
  }));
}
