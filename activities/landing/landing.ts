import { plainMessageOf } from "@/core/errors";
import type { Waiting } from "@/core/landing";
import { RawZone } from "@/engine/zones/raw";
import type { LandingSource } from "@/prisma/arrivals";
import type { Books } from "../bookkeeping/books";
import type { JobRunner } from "../compute/run-job";
import { type Intake, takeBatch } from "./intake";
import { readingFault } from "./trial-reading";
import { markReaders, startDueRuns } from "./triggers";
import { FolderWatch } from "./watch";

const MOST_WAITING_SHOWN = 100;

/** The worker's part in the landing zone. It is the same on both hosts, as all that it hands on is a recorded run. */
export class Landing {
  private readonly intake: Intake;
  private readonly watches = new Map<string, FolderWatch>();
  private readonly busy = new Set<string>();

  constructor(
    private readonly books: Required<Books>,
    runJob: JobRunner,
    private readonly signal: AbortSignal,
  ) {
    const { db, store, catalog } = books;
    const { workspace } = books.reach("");
    this.intake = {
      db,
      raw: new RawZone(workspace),
      readingFault: (file) => readingFault(file, store, runJob, signal),
      announce: (batch, arrivals) => markReaders({ db, catalog, workspace }, batch, arrivals),
    };
  }

  /** Attends to every source that an earlier turn is not still at work on, and starts the runs that are due. */
  async turn(now = Date.now()): Promise<void> {
    const { db, reach } = this.books;
    const sources = await db.landingSource.findMany();
    for (const name of this.watches.keys())
      if (!sources.some((source) => source.name === name)) this.watches.delete(name);
    await startDueRuns(db, reach);
    await Promise.all(
      sources
        .filter(({ name }) => !this.busy.has(name))
        .map((source) => {
          this.busy.add(source.name);
          return this.attend(source, now).finally(() => this.busy.delete(source.name));
        }),
    );
  }

  /** Removes the bytes of discarded files, and what an upload that was cut short left behind. */
  async sweep(now = Date.now()): Promise<void> {
    const where = { status: { not: "discarded" } };
    const held = await this.books.db.arrival.findMany({ where, select: { checksum: true } });
    await this.intake.raw.sweep(new Set(held.map(({ checksum }) => checksum)), now);
  }

  /** A fault is shown on its source, and the next turn tries again. */
  private async attend(source: LandingSource, now: number): Promise<void> {
    const faults: string[] = [];
    const note = (error: unknown): undefined => void faults.push(plainMessageOf(error));
    const files = await this.look(source, now).catch(note);
    await takeBatch(this.intake, source, now).catch(note);
    const data = {
      fault: faults.join(" ") || null,
      waiting: JSON.stringify(files?.slice(0, MOST_WAITING_SHOWN) ?? []),
    };
    if (this.signal.aborted || (data.fault === source.fault && data.waiting === source.waiting)) return;
    await this.books.db.landingSource.updateMany({ where: { name: source.name }, data });
  }

  private async look(source: LandingSource, now: number): Promise<Waiting[]> {
    if (source.folder === null) {
      this.watches.delete(source.name);
      return [];
    }
    const watch = this.watches.get(source.name) ?? new FolderWatch(this.books.db, this.books.reach(""));
    this.watches.set(source.name, watch);
    return watch.look(source, source.folder, now);
  }
}
