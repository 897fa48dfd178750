import { createHash } from "node:crypto";
import { open } from "node:fs/promises";
import { stringify } from "safe-stable-stringify";
import type { Digest, Json } from "@/core/json";
import type { QuestionKind } from "@/core/question";

export function digestText(text: string): Digest {
  return createHash("sha256").update(text).digest("hex");
}

/** The order of an object's keys makes no difference. */
export function digestJson(value: Json): Digest {
  return digestText(stringify(value));
}

export async function digestFile(path: string): Promise<Digest> {
  const hash = createHash("sha256");
  const file = await open(path);
  try {
    // One buffer of no more than the file's size: a stream would take a fresh megabyte for each read of each small file.
    const buffer = Buffer.allocUnsafe(Math.min(2 ** 20, (await file.stat()).size + 4096));
    for (
      let read = await file.read(buffer, 0, buffer.length);
      read.bytesRead > 0;
      read = await file.read(buffer, 0, buffer.length)
    )
      hash.update(buffer.subarray(0, read.bytesRead));
  } finally {
    await file.close();
  }
  return hash.digest("hex");
}

/** A question takes its id from its subject, so the same question has the same id in every run. */
export function questionId({ kind }: Pick<QuestionKind, "kind">, subject: Json): string {
  return `${kind}-${digestJson(subject).slice(0, 20)}`;
}
