import { mkdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "@/core/errors";
import { readTextIfPresent, unlessMissing } from "./atomic";
import { isAlive } from "./processes";
import type { Store } from "./store";

const RENEW_MS = 5000;
const EXPIRY_MS = 30_000;
const POLL_MS = 50;

/** Takes the lease on a name and gives the function that drops it, or undefined while someone else holds it. */
export async function tryLease(store: Store, name: string): Promise<(() => Promise<void>) | undefined> {
  const file = join(store.folder("leases"), name);
  await mkdir(store.folder("leases"), { recursive: true });
  if (await isAbandoned(file)) await rm(file, { force: true });
  try {
    await writeFile(file, `${process.pid} ${hostname()}`, { flag: "wx" });
  } catch (error) {
    if (codeOf(error) === "EEXIST") return undefined;
    throw error;
  }
  const renewal = setInterval(() => utimes(file, new Date(), new Date()).catch(() => {}), RENEW_MS).unref();
  return () => {
    clearInterval(renewal);
    return rm(file, { force: true });
  };
}

/**
 * Does `work` under the lease on a name, waiting for any other holder first. Two takers that break an abandoned lease
 * at the same moment may both go ahead, which costs time but no more: every write to the store is atomic.
 */
export async function withLease<T>(
  store: Store,
  name: string,
  signal: AbortSignal,
  work: () => Promise<T>,
): Promise<T> {
  for (;;) {
    const drop = await tryLease(store, name);
    if (drop) return work().finally(drop);
    await sleep(POLL_MS, undefined, { signal });
  }
}

/** Whether a lease file has expired, or its holder was on this machine and is gone. */
export async function isAbandoned(file: string): Promise<boolean> {
  const found = await unlessMissing(stat(file));
  if (!found) return false;
  const [pid, host] = ((await readTextIfPresent(file)) ?? "").split(" ");
  return Date.now() - found.mtimeMs > EXPIRY_MS || (host === hostname() && !isAlive(Number(pid)));
}
