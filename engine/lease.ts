import { writeSync } from "node:fs";
import { mkdir, open, readdir, rm, stat, utimes } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "@/core/errors";
import { readTextIfPresent, unlessDiskFull, unlessMissing } from "./atomic";
import { isAlive } from "./processes";
import type { Store } from "./store";

const RENEW_MS = 5000;
const EXPIRY_MS = 30_000;
const POLL_MS = 50;

const CLEAN_UP = "clean-up";
/** Held for as long as a studio runs, to keep a second one out. It says nothing about the store being in use. */
export const STUDIO_LEASE = "studio";

/** Takes the lease on a name and gives the function that drops it, or undefined while someone else holds it. */
export async function tryLease(store: Store, name: string): Promise<(() => Promise<void>) | undefined> {
  const file = join(store.folder("leases"), name);
  await mkdir(store.folder("leases"), { recursive: true });
  if (await isHeld(store, name)) return undefined;
  try {
    const lease = await open(file, "wx");
    try {
      // An empty file serves too, so a full disk does not stop clean-up or a backup. It just cannot lapse early.
      unlessDiskFull(() => writeSync(lease.fd, `${process.pid} ${hostname()}`));
    } finally {
      await lease.close();
    }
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
 * Does `work` under the lease on a name, waiting for any other holder and for clean-up. Two takers that break an
 * abandoned lease at the same moment may both go ahead, which costs time but no more: every write to the store is atomic.
 */
export async function withLease<T>(
  store: Store,
  name: string,
  work: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  for (;;) {
    const drop = await tryLease(store, name);
    if (drop && !(await isHeld(store, CLEAN_UP))) return work().finally(drop);
    await drop?.();
    await sleep(POLL_MS, undefined, { signal });
  }
}

/**
 * Does `work` with the store to itself, or gives undefined if it is in use. Both sides take their own lease before they
 * look for the other's, so at least one of them sees the other.
 */
export async function withStoreAlone<T>(store: Store, work: () => Promise<T>): Promise<T | undefined> {
  const drop = await tryLease(store, CLEAN_UP);
  if (!drop) return undefined;
  try {
    for (const name of await readdir(store.folder("leases"))) {
      if (name !== CLEAN_UP && name !== STUDIO_LEASE && (await isHeld(store, name))) return undefined;
    }
    return await work();
  } finally {
    await drop();
  }
}

/** Drops the lease if it has expired, or if its holder was on this machine and is gone. */
export async function isHeld(store: Store, name: string): Promise<boolean> {
  const file = join(store.folder("leases"), name);
  const found = await unlessMissing(stat(file));
  if (!found) return false;
  const [pid, host] = ((await readTextIfPresent(file)) ?? "").split(" ");
  const isAbandoned = Date.now() - found.mtimeMs > EXPIRY_MS || (host === hostname() && !isAlive(Number(pid)));
  if (isAbandoned) await rm(file, { force: true });
  return !isAbandoned;
}
