import { randomUUID } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import { UserError } from "@/core/errors";
import type { Digest } from "@/core/json";
import { folded, type Zone } from "@/core/zones";
import { readTextIfPresent, unlessMissing, writeTextAside } from "../atomic";
import { digestText } from "../digest";
import { withLease } from "../lease";
import { Workspace } from "../workspace";
import { withZonesLocked } from "./lock";

/** A zone that is yet to be saved, which gives it its id. */
export type ZoneContent = Omit<Zone, "id">;

/** The use-case zones of a workspace: a small file each, which names tables in the store and is replaced atomically. */
export class UseCaseZones {
  private readonly folder: string;

  constructor(private readonly workspace: string) {
    this.folder = join(workspace, "zones", "use-case");
  }

  path(name: string): string {
    return join(this.folder, `${digestText(folded(name))}.json`);
  }

  find(name: string): Promise<Zone | undefined> {
    return read(this.path(name));
  }

  async get(name: string): Promise<Zone> {
    const zone = await this.find(name);
    if (!zone) throw new UserError(`There is no zone "${name}". Run the pipeline that fills it first.`);
    return zone;
  }

  /** In order of name. */
  async list(): Promise<Zone[]> {
    const names = ((await unlessMissing(readdir(this.folder))) ?? []).filter((name) => !name.startsWith("."));
    const zones = await pLimit(8).map(names, (name) => read(join(this.folder, name)));
    return zones.flatMap((zone) => zone ?? []).sort((a, b) => a.name.localeCompare(b.name, "en"));
  }

  /** Does `work` while no other node fills the zone of this name. */
  asOnlyFiller<T>(name: string, work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    return withLease(new Workspace(this.workspace).store, `zone-${digestText(folded(name))}`, work, signal);
  }

  /** It takes the id of the zone that it replaces, and so that zone's readers. If that has been deleted, it has none. */
  save(zone: ZoneContent): Promise<void> {
    return withZonesLocked(this.workspace, async () => {
      const id = (await this.find(zone.name))?.id ?? randomUUID();
      await writeTextAside(this.path(zone.name), JSON.stringify({ ...zone, id }));
    });
  }

  remove(name: string): Promise<void> {
    return withZonesLocked(this.workspace, () => rm(this.path(name), { force: true }));
  }

  /** What clean-up must keep: the table of each materialised zone, and the inputs of each virtual one. */
  async heldTables(): Promise<Digest[]> {
    return (await this.list()).flatMap(({ definition }) => definition.tables.map(({ digest }) => digest));
  }
}

async function read(path: string): Promise<Zone | undefined> {
  const text = await readTextIfPresent(path);
  return text === undefined ? undefined : JSON.parse(text);
}
