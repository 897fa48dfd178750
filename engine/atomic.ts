import { randomUUID } from "node:crypto";
import { mkdir, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { codeOf } from "@/core/errors";

/** Moves a finished file into place. Its bytes reach the disk first, so a power cut cannot leave the name without them. */
export async function publish(finished: string, destination: string): Promise<void> {
  const file = await open(finished, "r+");
  await file.sync().finally(() => file.close());
  await rename(finished, destination).catch(async (error: unknown) => {
    if (codeOf(error) !== "ENOENT") throw error;
    await mkdir(dirname(destination), { recursive: true });
    await rename(finished, destination);
  });
}

/** Has `write` make a file under a hidden name beside `destination`, then puts it in place. Nothing half-written is seen. */
export async function writeAside(destination: string, write: (draft: string) => Promise<void>): Promise<void> {
  await mkdir(dirname(destination), { recursive: true });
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
  return writeAside(destination, (draft) => writeFile(draft, text));
}

/** The promise's value, or undefined if it failed because a file is not there. */
export function unlessMissing<T>(attempt: Promise<T>): Promise<T | undefined> {
  return attempt.catch((error: unknown) => {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  });
}

export function readTextIfPresent(path: string): Promise<string | undefined> {
  return unlessMissing(readFile(path, "utf8"));
}
