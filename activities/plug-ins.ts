import { extendCatalog, installPlugIns, type LoadedPlugIn } from "@/engine/plug-ins/install";
import { loadPlugIns } from "@/engine/plug-ins/load";
import { catalog } from "@/nodes/specs";

/** Adds a workspace's plug-ins to this process's catalog. */
export async function adoptPlugIns(workspace: string): Promise<LoadedPlugIn[]> {
  const plugIns = await loadPlugIns(workspace);
  installPlugIns(plugIns);
  extendCatalog(catalog);
  return plugIns;
}
