import { join, resolve } from "node:path";
import { followLinks } from "@/engine/paths";
import { refuseNewer, releaseOf } from "@/engine/release";
import { DEFAULT_WORKSPACE, Workspace } from "@/engine/workspace";

/** The workspace that `--workspace` names, or else the one in `folder`. A newer release's is refused, with nothing touched. */
export async function chosenWorkspace(option: string | undefined, folder = "."): Promise<Workspace> {
  const workspace = new Workspace(await followLinks(resolve(option ?? join(folder, DEFAULT_WORKSPACE))));
  refuseNewer(`The workspace ${workspace.root}`, await releaseOf(workspace));
  return workspace;
}
