import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { UserError } from "@/core/errors";
import { stemOf } from "@/core/file-names";
import type { Digest } from "@/core/json";
import { quotedList } from "@/core/words";
import { folded, type RawVersion, sourceName } from "@/core/zones";
import { publish, readTextIfPresent, unlessMissing, writeTextAside } from "../atomic";
import { digestFile } from "../digest";
import { withZonesLocked } from "./lock";

const ABANDONED_MS = 3_600_000;

/** A file, under the name that pipelines know it by. */
export type RawFile = {
  readonly source: string;
  readonly name: string;
  /** The oldest first. */
  readonly versions: readonly RawVersion[];
  readonly latest: RawVersion;
};

/**
 * Every version of every file that was taken in. The bytes of all that has landed lie in one folder, by checksum and
 * out of the cache's reach; a file is in the raw zone once its source's index lists it. It needs no database.
 */
export class RawZone {
  readonly filesFolder: string;
  private readonly indexFolder: string;

  constructor(private readonly workspace: string) {
    this.filesFolder = join(workspace, "zones", "files");
    this.indexFolder = join(workspace, "zones", "raw");
  }

  path(checksum: Digest): string {
    return join(this.filesFolder, checksum);
  }

  /** Keeps a file's bytes, unless `check` throws once they are all there. It is not in the raw zone yet. */
  async keep(
    content: () => Readable,
    check: (bytes: number) => Promise<void>,
  ): Promise<Pick<RawVersion, "checksum" | "bytes">> {
    await mkdir(this.filesFolder, { recursive: true });
    const draft = join(this.filesFolder, `.draft-${randomUUID()}`);
    try {
      await pipeline(content(), createWriteStream(draft, { mode: 0o600 }));
      const { size: bytes } = await stat(draft);
      await check(bytes);
      const checksum = await digestFile(draft);
      await publish(draft, this.path(checksum));
      return { checksum, bytes };
    } finally {
      await rm(draft, { force: true });
    }
  }

  /** Removes the bytes that are neither `held` nor a version here, unless they may have only just been kept. */
  async sweep(held: ReadonlySet<Digest>, now: number): Promise<void> {
    const needed = new Set(held);
    for (const source of await this.sources())
      for (const { checksum } of await this.versions(source)) needed.add(checksum);
    for (const name of (await unlessMissing(readdir(this.filesFolder))) ?? []) {
      const found = needed.has(name) ? undefined : await unlessMissing(stat(this.path(name)));
      if (found && now - found.mtimeMs > ABANDONED_MS) await rm(this.path(name), { force: true });
    }
  }

  /** The sources that have files here. */
  async sources(): Promise<string[]> {
    const names = (await unlessMissing(readdir(this.indexFolder))) ?? [];
    return names.flatMap((name) => /^([^.]+)\.json$/.exec(name)?.[1] ?? []).sort();
  }

  /** The oldest first. */
  async versions(source: string): Promise<RawVersion[]> {
    return JSON.parse((await readTextIfPresent(this.index(source))) ?? "[]");
  }

  /** Adds a batch, all at once. Adding it again changes nothing. There is one writer: the studio's worker. */
  async add(source: string, batch: readonly RawVersion[]): Promise<void> {
    const versions = await this.versions(source);
    const known = new Set(versions.map(({ arrival }) => arrival));
    const added = batch.filter(({ arrival }) => !known.has(arrival));
    if (added.length === 0) return;
    const index = JSON.stringify([...versions, ...added]);
    await withZonesLocked(this.workspace, () => writeTextAside(this.index(source), index));
  }

  /**
   * The files of one source, or of all, in order of name. The first source to deliver a table keeps its plain name, and
   * another's goes in a folder named after that source, so that no arrival renames or replaces someone else's table.
   */
  async files({ source, asOf }: { readonly source?: string; readonly asOf?: string } = {}): Promise<RawFile[]> {
    const sources = await this.sources();
    if (source !== undefined && !sources.includes(source)) {
      const others = sources.length > 0 ? `, only of ${quotedList(sources)}` : "";
      throw new UserError(`The raw zone has no file of the source "${source}"${others}.`);
    }
    const until = asOf === undefined ? Infinity : Date.parse(asOf);
    const files: RawFile[] = [];
    for (const each of source === undefined ? sources : [source]) {
      const versions = (await this.versions(each)).filter(({ takenAt }) => Date.parse(takenAt) <= until);
      for (const file of byName(each, versions)) files.push(file);
    }
    const holders = new Map<string, string>();
    const since = ({ versions: [first] }: RawFile): number => Date.parse(first?.takenAt ?? "");
    return files
      .sort((a, b) => since(a) - since(b))
      .map((file) => {
        let { name } = file;
        while ((holders.get(folded(stemOf(name))) ?? file.source) !== file.source) name = `${file.source}/${name}`;
        holders.set(folded(stemOf(name)), file.source);
        return { ...file, name };
      })
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  private index(source: string): string {
    return join(this.indexFolder, `${sourceName.parse(source)}.json`);
  }
}

/** A file keeps the spelling of its first version's name. */
function byName(source: string, versions: readonly RawVersion[]): Iterable<RawFile> {
  const files = new Map<string, { source: string; name: string; versions: RawVersion[]; latest: RawVersion }>();
  for (const version of versions) {
    const file = files.get(folded(version.name)) ?? { source, name: version.name, versions: [], latest: version };
    file.versions.push(version);
    file.latest = version;
    files.set(folded(version.name), file);
  }
  return files.values();
}
