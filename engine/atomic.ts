import { randomUUID } from "node:crypto";
import { closeSync, fsync, mkdirSync, openSync, renameSync, writeFileSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { codeOf, isDiskFull } from "@/core/errors";

const flush = promisify(fsync);

/**
 * Moves a finished file into place. Its bytes reach the disk first, so a power cut cannot leave the name without them.
 * Only that wait is asynchronous: handing the other calls to a thread would cost several times what they do.
 */
export async function publish(finished: string, destination: string): Promise<void> {
  const file = openSync(finished, "r+");
  await flush(file).finally(() => closeSync(file));
  try {
    renameSync(finished, destination);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    mkdirSync(dirname(destination), { recursive: true });
    renameSync(finished, destination);
  }
}

/** Has `write` make a file under a hidden name beside `destination`, then puts it in place. Nothing half-written is seen. */
export async function writeAside(destination: string, write: (draft: string) => Promise<void>): Promise<void> {
  mkdirSync(dirname(destination), { recursive: true });
  const draft = join(
    dirname(destination),
    `.sluice-${process.pid}-${randomUUID()}-${basename(destination).slice(-40)}`,
  );
  try {
    await write(draft);
    await publish(draft, destination);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

export function writeTextAside(destination: string, text: string): Promise<void> {
  return writeAside(destination, async (draft) => writeFileSync(draft, text));
}

/** The promise's value, or undefined if it failed because a file is not there. */
export function unlessMissing<T>(attempt: Promise<T>): Promise<T | undefined> {
  return attempt.catch(passOverMissing);
}

export function unlessMissingSync<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    return passOverMissing(error);
  }
}

function passOverMissing(error: unknown): undefined {
  if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
  throw error;
}

/** For a write that work can go on without, such as a line of a log. */
export function unlessDiskFull(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!isDiskFull(error)) throw error;
  }
}

export function readTextIfPresent(path: string): Promise<string | undefined> {
  return unlessMissing(readFile(path, "utf8"));
}
