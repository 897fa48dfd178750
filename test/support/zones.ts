import { randomUUID } from "node:crypto";
import { digestText } from "@/engine/digest";
import { RawZone } from "@/engine/zones/raw";
import { writeIn } from "./folders";

/** Puts a version straight into a workspace's raw zone. */
export async function putRaw(workspace: string, source: string, name: string, text: string, takenAt = new Date()) {
  const raw = new RawZone(workspace);
  const checksum = digestText(text);
  writeIn(raw.filesFolder, checksum, text);
  const version = { arrival: randomUUID(), name, checksum, bytes: text.length, takenAt: takenAt.toISOString() };
  await raw.add(source, [version]);
}
