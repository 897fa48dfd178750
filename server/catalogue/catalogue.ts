import { randomUUID } from "node:crypto";
import { stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, UserError } from "@/core/errors";
import type { Digest } from "@/core/json";
import { unlessMissing } from "@/engine/atomic";
import { loadResult } from "@/engine/results";
import { saveTableNote, type TableNote, tableNotes } from "@/prisma/notes";
import { processWide } from "../process-wide";
import type { Studio } from "../studio";
import { found } from "../trpc";
import { Holdings } from "./holdings";
import { decideJoin, foundJoins, type ListedJoin, type StandingJoin, type Verdict, withVerdicts } from "./joins";
import { CatalogueRuns, type LastRun } from "./runs";
import { FOLDER, JOINS, listSources, PROFILE, type Source, TABLES } from "./sources";

const LEAST_PAUSE_MS = 1500;
/** Looking for changed files takes at most one part in this many of the time. */
const PAUSE_FACTOR = 10;
const MOST_GLANCED = 200;
/** How long a call waits for a look that is under way, before it answers from what is known. */
const PATIENCE_MS = 300;

export interface Activity {
  /** What is being done to bring the catalogue up to date; null if nothing is. */
  readonly refreshing: string | null;
  readonly error: string | null;
}

/**
 * One source's catalogue, as the web server keeps it. It computes nothing of the tables itself: while it is in use, it
 * starts a run whenever its pipeline is stale, and takes in each result as it arrives.
 */
export class Catalogue {
  holdings?: Holdings;
  notes: readonly TableNote[] = [];
  /** Between the tables that are held, with the possible and the rejected. */
  joins: readonly ListedJoin[] = [];
  /** Changes whenever anything above does. */
  version = randomUUID();

  private found?: { readonly result: Digest; readonly joins: readonly ListedJoin[] };
  private activity: Activity = { refreshing: "Looking for tables", error: null };
  private looking?: Promise<void>;
  private earliestCheck = 0;
  private nextCheck = 0;
  private glanced = "";

  private constructor(
    private readonly studio: Studio,
    readonly source: Source,
    private readonly runs: CatalogueRuns,
  ) {}

  static async open(studio: Studio, source: Source): Promise<Catalogue> {
    const catalogue = new Catalogue(studio, source, await CatalogueRuns.open(studio, source));
    catalogue.notes = await tableNotes(studio.db, catalogue.runs.projectId);
    return catalogue;
  }

  /** Has the catalogue brought up to date in the background, and says how that is going. */
  async watch(): Promise<Activity> {
    await Promise.race([this.look(), sleep(PATIENCE_MS)]);
    return this.activity;
  }

  /** The tables as last seen. It waits for no refresh, unless there are none yet. */
  async held(): Promise<Holdings> {
    const looking = this.look();
    if (!this.holdings) await looking;
    if (this.holdings) return this.holdings;
    throw new UserError(this.activity.error ?? "The catalogue is still being made. Try again in a moment.");
  }

  async refresh(): Promise<void> {
    await this.looking;
    await this.runs.restart();
    this.earliestCheck = this.nextCheck = 0;
    this.activity = { refreshing: "Starting", error: null };
  }

  /** The joins that were found or confirmed, and that nobody has rejected. */
  get standingJoins(): StandingJoin[] {
    return this.joins.flatMap(({ id, join }) => (join ? { ...join, id } : []));
  }

  async annotate(note: Parameters<typeof saveTableNote>[2]): Promise<void> {
    const { db } = this.studio;
    await saveTableNote(db, this.runs.projectId, note);
    this.notes = await tableNotes(db, this.runs.projectId);
    this.holdings?.searcherFor(this.notes);
    this.version = randomUUID();
  }

  async decide(id: string, verdict: Verdict | null, person: string): Promise<void> {
    const decided = this.joins.find((listed) => listed.id === id);
    await decideJoin(this.studio.db, this.runs.projectId, found(decided, "join"), verdict, person);
    await this.listJoins();
    this.earliestCheck = this.nextCheck = 0;
  }

  private look(): Promise<void> {
    this.looking ??= this.catchUp()
      .catch((error: unknown) => {
        this.activity = { refreshing: null, error: messageOf(error) };
      })
      .finally(() => {
        this.looking = undefined;
      });
    return this.looking;
  }

  private async catchUp(): Promise<void> {
    const last = await this.runs.last();
    // Results that have been cleared from the cache are about to be made again.
    await unlessMissing(this.takeResults());
    if (last?.isOpen) this.activity = { refreshing: await this.runs.progress(last), error: null };
    else if (await this.startIfDue(last)) this.activity = { refreshing: "Starting", error: null };
    else this.activity = { refreshing: null, error: last?.nodes.find(({ error }) => error)?.error ?? null };
  }

  private async startIfDue(last: LastRun | undefined): Promise<boolean> {
    const began = Date.now();
    if (began < this.earliestCheck) return false;
    const glance = await this.glance();
    if (began < this.nextCheck && glance === this.glanced) return false;
    this.glanced = glance;
    const started = await this.runs.startIfStale(last);
    this.earliestCheck = started ? 0 : Date.now() + LEAST_PAUSE_MS;
    this.nextCheck = started ? 0 : Date.now() + PAUSE_FACTOR * (Date.now() - began);
    return started;
  }

  /** A file that comes or goes changes its folder's time, which is far quicker to look at than every file. */
  private async glance(): Promise<string> {
    if (this.source !== FOLDER) return "";
    const files = [...(this.holdings?.origins.values() ?? [])];
    const folders = [...new Set([".", ...files.map(({ file }) => dirname(file))])].slice(0, MOST_GLANCED);
    const found = folders.map((folder) => unlessMissing(stat(join(this.studio.config.folder, folder))));
    return (await Promise.all(found)).map((stats) => stats?.mtimeMs).join();
  }

  private async takeResults(): Promise<void> {
    const { store } = this.studio;
    const results = await this.runs.resultsWith(PROFILE);
    const [read, profiled] = [results.get(TABLES), results.get(PROFILE)];
    if (read && profiled && read !== this.holdings?.result) {
      this.activity = { refreshing: "Indexing the tables", error: null };
      const [reading, profile] = [await loadResult(store, read), await loadResult(store, profiled)];
      const holdings = await Holdings.load(store, reading, profile, this.holdings);
      holdings.searcherFor(this.notes);
      this.holdings = holdings;
      await this.listJoins();
    }
    const result = (await this.runs.resultsWith(JOINS)).get(JOINS);
    if (result && result !== this.found?.result) {
      this.found = { result, joins: await foundJoins(store, await loadResult(store, result)) };
      await this.listJoins();
    }
  }

  private async listJoins(): Promise<void> {
    const joins = await withVerdicts(this.studio.db, this.runs.projectId, this.found?.joins ?? []);
    const held = this.holdings?.kinship.byName;
    this.joins = joins.filter(({ subject }) => held?.has(subject.table) && held.has(subject.referencedTable));
    this.version = randomUUID();
  }
}

export async function catalogueOf(studio: Studio, sourceId: string): Promise<Catalogue> {
  const sources = await listSources(studio.workspace);
  const source = found(
    sources.find(({ id }) => id === sourceId),
    "source",
  );
  processWide.sluiceCatalogues ??= new Map();
  const opened = processWide.sluiceCatalogues;
  const key = JSON.stringify([studio.workspace.root, sourceId]);
  // It is shared, and starts its runs by itself, so it must not act in the name of whoever came first.
  const catalogue = opened.get(key) ?? Catalogue.open({ ...studio, person: "the catalogue" }, source);
  opened.set(key, catalogue);
  catalogue.catch(() => opened.delete(key));
  return catalogue;
}
