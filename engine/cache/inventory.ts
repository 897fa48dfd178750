import { open, readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import { digestsIn } from "@/core/claims";
import type { Digest } from "@/core/json";
import { unlessMissing } from "../atomic";
import type { Store } from "../store";

/** No UTF-8 has this byte, and all that V8 serialises starts with it. */
const NEVER_IN_TEXT = 0xff;

export interface StoredFile {
  readonly name: string;
  readonly path: string;
  readonly bytes: number;
  readonly usedAt: number;
}

export async function storedFiles(store: Store, kind: "artifacts" | "cache"): Promise<StoredFile[]> {
  const entries = (await unlessMissing(readdir(store.folder(kind), { recursive: true, withFileTypes: true }))) ?? [];
  const files = await pLimit(8).map(
    entries.filter((entry) => entry.isFile()),
    async ({ name, parentPath }) => {
      const path = join(parentPath, name);
      const found = await unlessMissing(stat(path));
      return found ? [{ name, path, bytes: found.size, usedAt: found.mtimeMs }] : [];
    },
  );
  return files.flat();
}

export function totalBytes(files: Iterable<StoredFile>): number {
  return [...files].reduce((sum, file) => sum + file.bytes, 0);
}

/** The artifacts that an artifact names. A table names none, and nor does any other file that is not text. */
export async function references({ path }: StoredFile): Promise<Digest[]> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(4), 0, 4, 0).finally(() => file.close());
  return buffer.toString() === "PAR1" || buffer[0] === NEVER_IN_TEXT ? [] : digestsIn(await readFile(path, "utf8"));
}
