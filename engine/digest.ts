import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { stringify } from "safe-stable-stringify";
import type { Digest, Json } from "@/core/json";
import type { QuestionKind } from "@/core/question";

const PIECE_BYTES = 2 ** 20;

export function digestText(text: string): Digest {
  return createHash("sha256").update(text).digest("hex");
}

/** The order of an object's keys makes no difference. */
export function digestJson(value: Json): Digest {
  return digestText(stringify(value));
}

export async function digestFile(path: string): Promise<Digest> {
  const hash = createHash("sha256");
  if (statSync(path).size < PIECE_BYTES) return hash.update(readFileSync(path)).digest("hex");
  const file = await open(path);
  try {
    const buffer = Buffer.allocUnsafe(PIECE_BYTES);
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
