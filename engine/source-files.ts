import { lstat, stat } from "node:fs/promises";
import { basename, join, relative, sep } from "node:path";
import pLimit from "p-limit";
import { codeOf, messageOf, UserError } from "@/core/errors";
import { extensionOf, stemOf } from "@/core/file-names";
import type { Reach } from "@/core/job";
import type { Digest } from "@/core/json";
import type { FileSelection } from "@/core/node";
import type { Plan } from "@/core/plan";
import { UPLOADS } from "@/core/uploads";
import { unlessMissing } from "./atomic";
import { isBackup } from "./backup-file";
import { digestFile, digestJson, digestText } from "./digest";
import { listFolder, matcher, NO_PERMISSION } from "./list-folder";
import { isInside, resolvePath } from "./paths";
import { stampedDigest } from "./stamps";
import type { Store } from "./store";
import { type RawFile, RawZone } from "./zones/raw";
import { UseCaseZones } from "./zones/use-case";

const LOG = "-wal";
/** The reason given for a file that has none of a selection's extensions. */
export const OTHER_KIND = "Files of this kind are not read as tables.";

type FolderSelection = Extract<FileSelection, { kind: "folder" }>;

export type SourceFile = {
  /** The file's path inside the folder that was selected, with `/` between its parts; or its own name. */
  readonly name: string;
  readonly path: string;
  readonly digest: Digest;
};

export type SourceFiles = {
  /** In order of name. */
  readonly files: readonly SourceFile[];
  readonly unreadable: readonly { readonly name: string; readonly reason: string }[];
};

/** The files that a source selects, each with the digest of its bytes. Hidden files and the workspace are left out. */
export async function findSourceFiles(selection: FileSelection, reach: Reach, store: Store): Promise<SourceFiles> {
  if (selection.kind === "raw") return rawFiles(selection, reach);
  if (selection.kind === "zone") return zoneFile(selection.name, reach);
  const root = await resolvePath(selection.path, reach);
  const found = await unlessMissing(stat(root));
  if (!found) throw new UserError(`There is no ${selection.kind} "${selection.path}".`);
  if (selection.kind === "file") {
    if (!found.isFile()) throw new UserError(`"${selection.path}" is not a file. To read a folder, use "read-folder".`);
    const name = basename(selection.path.replace(UPLOADS, ""));
    const digest = await contentDigest(root, store).catch((error: unknown) => {
      throw new UserError(`"${selection.path}" cannot be read: ${messageOf(error)}`);
    });
    return { files: [{ name, path: root, digest }], unreadable: [] };
  }
  if (!found.isDirectory())
    throw new UserError(`"${selection.path}" is not a folder. To read a file, use "read-file".`);

  const { names, closed, all } = await listFolder(root, selection, reach.workspace);
  const logs = new Set(all.filter((name) => name.endsWith(LOG)));
  const entries = await pLimit(8).map(names, async (name) => {
    if (!hasExtension(name, selection)) return { name, reason: OTHER_KIND };
    try {
      // The walk follows no link, so a plain file that it finds is at its real place, and within reach.
      const listed = join(root, name);
      const stats = await unlessMissing(lstat(listed, { bigint: true }));
      if (stats?.isFile() && !logs.has(name + LOG) && !(await isBackup(listed, Number(stats.size))))
        return { name, path: listed, digest: await stampedDigest(listed, store, stats) };
      const path = await resolvePath(selection.path === UPLOADS ? UPLOADS + name : `${selection.path}/${name}`, reach);
      if (!(await stat(path)).isFile()) throw new UserError("It is not an ordinary file.");
      return { name, path, digest: await contentDigest(path, store) };
    } catch (error) {
      return { name, reason: codeOf(error) === "EACCES" ? NO_PERMISSION : messageOf(error) };
    }
  });
  return {
    files: entries.filter((entry) => entry.reason === undefined),
    unreadable: [...closed, ...entries.filter((entry) => entry.reason !== undefined)],
  };
}

async function rawFiles(
  selection: Extract<FileSelection, { kind: "raw" }>,
  { workspace }: Reach,
): Promise<SourceFiles> {
  const raw = new RawZone(workspace);
  const all = await raw.files(selection);
  if (all.length === 0) {
    const when = selection.asOf
      ? `was empty at ${selection.asOf}`
      : "is empty. Send files to a source on the Zones page";
    throw new UserError(`The raw zone ${when}.`);
  }
  const isWanted = matcher(selection);
  const files = all.flatMap(({ name, versions, latest }) => {
    const stem = stemOf(name);
    const earlier = selection.everyVersion ? versions.slice(0, -1) : [];
    return [
      { name, version: latest },
      ...earlier.map((version, index) => ({ name: `${stem}@${index + 1}${name.slice(stem.length)}`, version })),
    ];
  });
  return {
    files: files
      .filter(({ name }) => isWanted(name))
      .map(({ name, version: { checksum } }) => ({ name, path: raw.path(checksum), digest: checksum })),
    unreadable: [],
  };
}

/** The raw files whose latest versions a plan reads. */
export async function rawFilesRead({ steps }: Plan, workspace: string): Promise<RawFile[]> {
  const raw = new RawZone(workspace);
  const read: RawFile[][] = [];
  for (const { spec, settings, pinned } of steps) {
    const selection = pinned ? undefined : spec.reads?.(settings);
    if (selection?.kind !== "raw" || (selection.source && !(await raw.sources()).includes(selection.source))) continue;
    const isWanted = matcher(selection);
    read.push((await raw.files(selection)).filter(({ name }) => isWanted(name)));
  }
  return read.flat();
}

/** A use-case zone counts as one file, whose digest is that of its definition. */
async function zoneFile(name: string, { workspace }: Reach): Promise<SourceFiles> {
  const zones = new UseCaseZones(workspace);
  const zone = await zones.get(name);
  const digest = digestJson([zone.name, zone.definition]);
  return { files: [{ name: zone.name, path: zones.path(name), digest }], unreadable: [] };
}

/** Whether a source would read the file at this real path, if it were there. */
export async function selects(
  selection: Extract<FileSelection, { path: string }>,
  path: string,
  reach: Reach,
): Promise<boolean> {
  const root = await resolvePath(selection.path, reach);
  if (selection.kind === "file") return root === path;
  return isInside(root, path) && matcher(selection)(relative(root, path).replaceAll(sep, "/"));
}

/** A SQLite file that is in use keeps its latest changes in a log beside it. */
export async function logOf(path: string): Promise<string | undefined> {
  const log = await unlessMissing(lstat(path + LOG));
  return log?.isFile() && log.size > 0 ? path + LOG : undefined;
}

async function digestWithLog(path: string, digestOf: (path: string) => Promise<Digest>): Promise<Digest> {
  const [digest, log] = await Promise.all([digestOf(path), logOf(path)]);
  return log ? digestText(digest + (await digestOf(log))) : digest;
}

function contentDigest(path: string, store: Store): Promise<Digest> {
  return digestWithLog(path, (file) => stampedDigest(file, store));
}

/** Whether a file still holds what it did when it was found. */
export async function isUnchanged({ path, digest }: SourceFile): Promise<boolean> {
  return (await digestWithLog(path, digestFile)) === digest;
}

function hasExtension(name: string, { extensions }: FolderSelection): boolean {
  return extensions?.includes(extensionOf(name)) ?? true;
}
