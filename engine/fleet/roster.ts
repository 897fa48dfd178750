import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { readTextIfPresent, unlessMissing, writeTextAside } from "../atomic";
import { digestText } from "../digest";
import type { Store } from "../store";

export const ROLL_CALL_MS = 2000;

const SILENT_AFTER_MS = 15_000;
const REFUSAL_KEPT_MS = 600_000;

const identity = { name: z.string(), release: z.string(), since: z.iso.datetime() };

/** What any release must be able to say, as it is told to a studio of another. */
export const refusedWorker = z.object({ ...identity, reason: z.string() });

export const joinedWorker = z.object({
  ...identity,
  isStudio: z.boolean().meta({ description: "The studio's own, which also reads sources and writes sinks." }),
  slots: z.int().meta({ description: "How many compute jobs it takes at once." }),
  jobs: z.array(z.object({ project: z.string(), run: z.string(), node: z.string() })),
  done: z.int(),
  failed: z.int(),
  busySeconds: z.number(),
  residentBytes: z.number(),
  fault: z.string().nullable().meta({ description: "Why it cannot take work now." }),
});

export type RefusedWorker = z.infer<typeof refusedWorker>;
export type JoinedWorker = z.infer<typeof joinedWorker>;

/** Who works on a store: a file for each worker, which it rewrites for as long as it lives. */
export class Roster {
  constructor(private readonly store: Store) {}

  answer(id: string, worker: JoinedWorker): Promise<void> {
    return writeTextAside(this.file("joined", id), JSON.stringify(worker));
  }

  leave(id: string): Promise<void> {
    return rm(this.file("joined", id), { force: true });
  }

  /** A machine that is refused again and again is listed once. */
  noteRefusal(machine: string, worker: RefusedWorker): Promise<void> {
    return writeTextAside(this.file("refused", machine), JSON.stringify(worker));
  }

  clearRefusal(machine: string): Promise<void> {
    return rm(this.file("refused", machine), { force: true });
  }

  async joined(): Promise<JoinedWorker[]> {
    const workers = await this.read("joined", joinedWorker, SILENT_AFTER_MS);
    return workers.sort((a, b) => Number(b.isStudio) - Number(a.isStudio) || a.name.localeCompare(b.name));
  }

  refused(): Promise<RefusedWorker[]> {
    return this.read("refused", refusedWorker, REFUSAL_KEPT_MS);
  }

  private file(kind: "joined" | "refused", id: string): string {
    return join(this.store.folder("fleet"), kind, digestText(id).slice(0, 16));
  }

  /** Removes the records that have lapsed. Drafts have hidden names. */
  private async read<T>(kind: "joined" | "refused", schema: z.ZodType<T>, keptMs: number): Promise<T[]> {
    const folder = join(this.store.folder("fleet"), kind);
    const records: T[] = [];
    for (const name of (await unlessMissing(readdir(folder))) ?? []) {
      const file = join(folder, name);
      const found = await unlessMissing(stat(file));
      if (found && Date.now() - found.mtimeMs > keptMs) await rm(file, { force: true });
      else if (!name.startsWith(".")) {
        const { data } = schema.safeParse(JSON.parse((await readTextIfPresent(file)) ?? "null"));
        if (data) records.push(data);
      }
    }
    return records;
  }
}
