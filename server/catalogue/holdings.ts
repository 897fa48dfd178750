import type { Digest } from "@/core/json";
import type { StoredResult } from "@/core/result";
import type { Table } from "@/core/table";
import { cachedParts } from "@/engine/execute/parts";
import { tablesOn } from "@/engine/results";
import { withDatabase } from "@/engine/session";
import type { Store } from "@/engine/store";
import type { RankBy } from "@/nodes/discover/hits/settings";
import {
  Kinship,
  profileTables,
  type Ranked,
  rankHits,
  readGraph,
  Searcher,
  Shelf,
  scan,
  sureCells,
} from "@/nodes/discover/inspect";
import type { TableProfile } from "@/nodes/discover/profile/report";
import type { Note } from "@/nodes/discover/search/report";
import { SEARCH_SIDES, type SearchOptions } from "@/nodes/discover/search/settings";
import type { ReadReport, Skipped, TableReading } from "@/nodes/read/report";

export interface Search extends SearchOptions {
  readonly query: string;
  readonly rankBy: RankBy;
  /** Whether to look through the columns that are too large to be indexed whole. */
  readonly thorough: boolean;
}

export type Origin = Pick<TableReading, "file" | "rejected" | "warnings"> & { readonly sheet?: string };

/** A source's tables as of one reading, with all that searching them needs in memory. */
export class Holdings {
  private searcher?: { readonly notes: readonly Note[]; readonly made: Searcher };

  private constructor(
    private readonly store: Store,
    /** The result of the source's reader. */
    readonly result: Digest,
    private readonly shelf: Shelf,
    readonly kinship: Kinship,
    /** By table, for those that came from files. */
    readonly origins: ReadonlyMap<string, Origin>,
    readonly skipped: readonly Skipped[],
  ) {}

  /** The tables that `earlier` holds are not indexed again. */
  static async load(store: Store, read: StoredResult, profiled: StoredResult, earlier?: Holdings): Promise<Holdings> {
    const tables = await tablesOn(store, read, "tables");
    const cache = { parts: cachedParts(store) };
    const profileOf = async (table: Table): Promise<TableProfile> =>
      (await profileTables(cache, [table]))[0] as TableProfile;
    const shelf = await Shelf.of(tables, profileOf, earlier?.shelf);
    const [edges] = await tablesOn(store, profiled, "graph");
    const graph = edges && (await withDatabase(store, (session) => readGraph(session, edges)));
    const kinship = new Kinship(shelf.summaries, graph);

    const report = read.report ? await store.getJson<Partial<ReadReport>>(read.report) : {};
    const origins = (report.tables ?? []).map(
      ({ table, file, rejected, warnings, detected: { sheet } }) =>
        [table, { file, sheet, rejected, warnings }] as const,
    );
    return new Holdings(store, read.digest, shelf, kinship, new Map(origins), report.skipped ?? []);
  }

  get stored(): Table[] {
    return this.shelf.entries.map(({ stored }) => stored);
  }

  /** `unscanned` counts the large columns that may hold further hits. */
  async search(
    search: Search,
    notes: readonly Note[],
    signal?: AbortSignal,
  ): Promise<{ hits: Ranked[]; unscanned: number }> {
    const leads = search.within === "names" ? [] : this.shelf.leads(search.query);
    const open = leads.filter(({ isSure }) => !isSure).length;
    const scanned =
      search.thorough && open > 0
        ? await withDatabase(this.store, (session) => scan(session, leads, signal), signal)
        : sureCells(leads);
    const finds = this.searcherFor(notes).search(search.query, search, scanned);
    return { hits: rankHits(finds, SEARCH_SIDES, search.rankBy), unscanned: search.thorough ? 0 : open };
  }

  /** Call it ahead, and the first search need not wait for the names to be indexed. */
  searcherFor(notes: readonly Note[]): Searcher {
    if (this.searcher?.notes !== notes) this.searcher = { notes, made: new Searcher(this.shelf, this.kinship, notes) };
    return this.searcher.made;
  }
}
