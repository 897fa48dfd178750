import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";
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
  await pipeline(createReadStream(path, { highWaterMark: 2 ** 20 }), hash);
  return hash.digest("hex");
}

/** A question takes its id from its subject, so the same question has the same id in every run. */
export function questionId({ kind }: Pick<QuestionKind, "kind">, subject: Json): string {
  return `${kind}-${digestJson(subject).slice(0, 20)}`;
}
