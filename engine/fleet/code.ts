import { version } from "@/package.json";
import { digestFile } from "../digest";
import { installedFile } from "../installation";
import type { LoadedPlugIn } from "../plug-ins/install";
import type { Code } from "./invitation";

/**
 * Two checkouts between releases have one version, so the build counts too. The job program imports its chunks by the
 * hashes of their content, and so stands for them all.
 */
export async function ownCode(plugIns: readonly LoadedPlugIn[]): Promise<Code> {
  const build = await digestFile(installedFile("dist/job-process.js"));
  return {
    release: `${version}+${build.slice(0, 8)}`,
    plugIns: plugIns.map(({ name, edition }) => ({ name, edition })),
  };
}
