import { type BigIntStats, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { Digest } from "@/core/json";
import { unlessDiskFull, unlessMissingSync } from "./atomic";
import { digestFile, digestText } from "./digest";
import type { Store } from "./store";

/** A file changed this recently could change again within the same tick of the file system's clock. */
const SETTLING_MS = 2000;

/** The digest of a user's file. It is read again only when its size, times or inode have changed. */
export async function stampedDigest(path: string, store: Store, stats?: BigIntStats): Promise<Digest> {
  const { size, ino, mtimeNs, ctimeNs, ctimeMs } = stats ?? (await stat(path, { bigint: true }));
  const stamp = `${size} ${ino} ${mtimeNs} ${ctimeNs} `;
  const record = join(store.folder("stamps"), digestText(path));
  const known = unlessMissingSync(() => readFileSync(record, "utf8"));
  // The length check passes over a record that another process is in the middle of writing.
  if (known?.startsWith(stamp) && known.length === stamp.length + 64) return known.slice(stamp.length);

  const isSettled = Date.now() - Number(ctimeMs) > SETTLING_MS;
  const digest = await digestFile(path);
  if (isSettled) {
    unlessDiskFull(() => {
      mkdirSync(store.folder("stamps"), { recursive: true });
      writeFileSync(record, stamp + digest);
    });
  }
  return digest;
}
