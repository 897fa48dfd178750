import { exactPattern } from "@/core/file-names";
import type { PipelineNode } from "@/core/pipeline";
import { listConnections } from "@/engine/databases/connections";
import type { Workspace } from "@/engine/workspace";
import { RawZone } from "@/engine/zones/raw";
import type { Origin } from "./holdings";

type Reader = Pick<PipelineNode, "type" | "config">;

/** Where a catalogue's tables come from. Each source has a catalogue of its own, so names cannot clash. */
export interface Source {
  readonly id: string;
  readonly title: string;
  /** Names the project that keeps the catalogue's runs, notes and decisions. */
  readonly project: string;
  /** Whether changes are noticed by themselves. If not, the source is read again only on request. */
  readonly isWatched: boolean;
  /** Gives all its tables on the output `tables`. */
  readonly reader: Reader;
  /** Reads one of them alone, for a canvas. */
  readerOf(table: string, origin: Origin | undefined): Reader;
}

export const FOLDER: Source = {
  id: "folder",
  title: "This folder",
  project: "catalogue",
  isWatched: true,
  reader: { type: "read-folder", config: { path: "." } },
  readerOf: (name, origin) => ({
    type: "read-file",
    config: { path: origin?.file, name, ...(origin?.sheet && { sheet: origin.sheet }) },
  }),
};

export function databaseSource(connection: string): Source {
  return {
    id: `database:${connection}`,
    title: connection,
    project: `catalogue of ${connection}`,
    isWatched: false,
    reader: { type: "read-database", config: { connection, read: { kind: "schema" } } },
    readerOf: (table) => ({ type: "read-database", config: { connection, read: { kind: "table", table } } }),
  };
}

function rawSource(everyVersion: boolean): Source {
  const config = everyVersion ? { everyVersion } : {};
  return {
    id: everyVersion ? "raw-versions" : "raw",
    title: everyVersion ? "Raw zone, every version" : "Raw zone",
    project: everyVersion ? "raw zone's versions" : "raw zone",
    isWatched: true,
    reader: { type: "read-raw", config },
    readerOf: (table, origin) => ({
      type: "read-raw",
      config: { ...config, include: [exactPattern(origin?.file ?? table)] },
    }),
  };
}

export async function listSources(workspace: Workspace): Promise<Source[]> {
  const hasRaw = (await new RawZone(workspace.root).sources()).length > 0;
  const raw = hasRaw ? [rawSource(false), rawSource(true)] : [];
  return [FOLDER, ...raw, ...(await listConnections(workspace)).map(({ name }) => databaseSource(name))];
}

export const TABLES = "tables";
export const PROFILE = "profile";
export const JOINS = "joins";

/** The pipeline behind a catalogue, in the studio and on the command line. `pinned` stands in for reading the source. */
export function catalogueNodes({ reader }: Source, pinned?: string): PipelineNode[] {
  return [
    { id: TABLES, ...reader, ...(pinned && { pinned }) },
    { id: PROFILE, type: "profile", inputs: { tables: TABLES } },
    { id: JOINS, type: "find-joins", inputs: { tables: TABLES } },
  ];
}
