import { readdir } from "node:fs/promises";
import { unlessMissing } from "../atomic";
import { RawZone } from "../zones/raw";
import { UseCaseZones } from "../zones/use-case";

/** In lower case: the zones that are filled already, and that no raw table is named like. A folder left out is the workspace's own. */
export async function earlierZones(workspace: string, folders: { raw?: string; zones?: string }): Promise<Set<string>> {
  const filesIn = async (folder: string): Promise<string[]> => (await unlessMissing(readdir(folder))) ?? [];
  const raw =
    folders.raw === undefined
      ? (await new RawZone(workspace).files()).map(({ name }) => name)
      : await filesIn(folders.raw);
  const zones =
    folders.zones === undefined
      ? (await new UseCaseZones(workspace).list()).map(({ name }) => name)
      : (await filesIn(folders.zones)).flatMap((name) => /^(.+)\.csv$/.exec(name)?.[1] ?? []);
  const tables = new Set(raw.map((name) => name.replace(/\.\w+(\.gz)?$/, "").toLowerCase()));
  return new Set(zones.map((name) => name.toLowerCase()).filter((name) => !tables.has(name)));
}
