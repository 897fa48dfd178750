import { readdir, rm, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import { z } from "zod";
import { draftNodes } from "@/core/draft";
import { UserError } from "@/core/errors";
import { numberedPath } from "@/core/file-names";
import type { Reach } from "@/core/job";
import { MOST_UPLOADS_AT_ONCE, UPLOADS } from "@/core/uploads";
import { unlessMissing } from "@/engine/atomic";
import { resolvePath } from "@/engine/paths";
import { audit } from "@/prisma/audit";
import { projectTitle, revisionOf } from "../project";
import { inProject } from "../schemas";
import { procedure, router } from "../trpc";

const MOST_ENTRIES = 2000;
const OUTPUT_FOLDER = "output";

const atPath = inProject.extend({ path: z.string().min(1).max(4096) });

export interface FolderEntry {
  readonly name: string;
  /** As a pipeline names it. */
  readonly path: string;
  readonly isFolder: boolean;
  readonly bytes: number;
}

export const files = router({
  /** What is in a folder. `.` is the studio's folder, and `uploads:` the project's uploads. */
  browse: procedure.input(atPath).query(async ({ ctx, input }) => {
    const reach = ctx.reach(input.projectId);
    const names = (await unlessMissing(readdir(await resolvePath(input.path, reach)))) ?? [];
    const entries: FolderEntry[] = [];
    for (const name of names.filter((entry) => !entry.startsWith(".")).slice(0, MOST_ENTRIES)) {
      const path = input.path === UPLOADS ? UPLOADS + name : posix.join(input.path, name);
      // What a pipeline could not reach is not shown.
      const found = await resolvePath(path, reach)
        .then((real) => stat(real))
        .catch(() => undefined);
      if (found) entries.push({ name, path, isFolder: found.isDirectory(), bytes: found.size });
    }
    entries.sort(
      (a, b) => Number(b.isFolder) - Number(a.isFolder) || a.name.localeCompare(b.name, "en", { numeric: true }),
    );
    return { entries, truncated: names.length > MOST_ENTRIES };
  }),

  /** For each path that a file has already, the nearest one that none has. An upload asks before it replaces anything. */
  clashes: procedure
    .input(inProject.extend({ paths: z.array(atPath.shape.path).max(MOST_UPLOADS_AT_ONCE) }))
    .query(async ({ ctx, input }) => {
      const reach = ctx.reach(input.projectId);
      const wanted = new Set(input.paths);
      const clashes = [];
      for (const path of input.paths) {
        if (await exists(path, reach)) clashes.push({ path, free: await unusedPath(path, reach, wanted) });
      }
      return clashes;
    }),

  removeUpload: procedure.input(atPath).mutation(async ({ ctx, input: { projectId, path } }) => {
    await revisionOf(ctx, projectId);
    if (!path.startsWith(UPLOADS)) throw new UserError("Only uploaded files can be removed here.");
    await rm(await resolvePath(path, ctx.reach(projectId)), { recursive: true, force: true });
    await audit(ctx, `removed "${path}" from ${await projectTitle(ctx, projectId)}`);
  }),

  /** The nodes of the standard pipeline for a folder of sources. The editor adds them, so that it can be undone. */
  draft: procedure.input(atPath).mutation(async ({ ctx, input: { projectId, path } }) => {
    const { pipeline } = await revisionOf(ctx, projectId);
    const real = await resolvePath(path, ctx.reach(projectId));
    const sources = real === ctx.config.folder ? { path, exclude: [`${OUTPUT_FOLDER}/**`] } : { path };
    const folder = real === join(ctx.config.folder, OUTPUT_FOLDER) ? "" : `${OUTPUT_FOLDER}/`;
    return draftNodes(sources, await unusedPath(`${folder}${fileStem(pipeline.name)}.csv`, ctx.reach(projectId)));
  }),
});

function fileStem(name: string): string {
  return (
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "table"
  );
}

async function exists(path: string, reach: Reach): Promise<boolean> {
  return (await unlessMissing(stat(await resolvePath(path, reach)))) !== undefined;
}

/** `a.csv`, or else `a-2.csv` and so on. The path that it gives is added to `taken`. */
async function unusedPath(wanted: string, reach: Reach, taken = new Set<string>()): Promise<string> {
  let path = wanted;
  for (let turn = 2; taken.has(path) || (await exists(path, reach)); turn++) {
    path = numberedPath(wanted, turn);
  }
  taken.add(path);
  return path;
}
