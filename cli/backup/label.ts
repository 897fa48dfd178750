import { text } from "node:stream/consumers";
import { z } from "zod";
import { BACKUP_LABEL } from "@/engine/backup-file";
import { DamagedArchive, type Entry, textEntry } from "./archive";

const MOST_LABEL_BYTES = 65_536;

/** The folder in the archive that holds the workspace's files. */
export const CONTENTS = "workspace/";

const label = z.object({ release: z.string(), madeAt: z.iso.datetime() });

/** A backup's first entry. Every release must keep its name and fields, so that any other can tell what it is. */
export type Label = z.infer<typeof label>;

export function labelEntry(content: Label): Entry {
  return textEntry(BACKUP_LABEL, JSON.stringify(content));
}

export async function readLabel({ name, size, content }: Entry): Promise<Label> {
  if (name !== BACKUP_LABEL || size > MOST_LABEL_BYTES) throw new DamagedArchive("it was not made by `sluice backup`");
  const written = await text(content);
  try {
    return label.parse(JSON.parse(written));
  } catch {
    throw new DamagedArchive("its label cannot be read");
  }
}
