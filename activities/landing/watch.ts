import { type BigIntStats, createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import pLimit from "p-limit";
import { UserError } from "@/core/errors";
import type { Reach } from "@/core/job";
import { landedName, MARKER_SUFFIX, MOST_SIGNATURE_BYTES, SIGNATURE_SUFFIX, type Waiting } from "@/core/landing";
import { MOST_UPLOAD_BYTES } from "@/core/uploads";
import { unlessMissing } from "@/engine/atomic";
import { digestText } from "@/engine/digest";
import { accessFault, listFolder } from "@/engine/list-folder";
import { resolvePath } from "@/engine/paths";
import { logOf } from "@/engine/source-files";
import { openForWriting } from "@/engine/zones/open-files";
import { RawZone } from "@/engine/zones/raw";
import { encodedSignature } from "@/engine/zones/signatures";
import { type LandingSource, recordArrival } from "@/prisma/arrivals";
import type { Db } from "@/prisma/client";

/** What programs call a file until it is whole, and what lies beside a file without being one of its own. */
const NOT_DELIVERIES = /(\.(part|partial|filepart|crdownload|download|tmp|temp|sig|done)|-(wal|shm|journal)|~)$/i;
/** How much longer a file waits for its signature, before it lands without one. */
const SIGNATURE_GRACE_MS = 60_000;
/** A large folder is looked at less often, so that watching it stays cheap. */
const FILES_A_SECOND = 2000;
const BEING_WRITTEN = "It is still being written.";

interface Sighting {
  readonly name: string;
  /** Changes whenever the file or its signature does. */
  readonly digest: string;
  readonly bytes: number;
  readonly isSigned: boolean;
  readonly isMarked: boolean;
}

/** Lands the files of one source's folder, each once it is whole. It changes nothing in the folder. */
export class FolderWatch {
  /** By name: since when each file has been as it is. Its own times cannot say, as a copy may keep the original's. */
  private steady = new Map<string, { readonly digest: string; readonly since: number }>();
  private landed?: Map<string, string | null>;

  private last?: { readonly waiting: Waiting[]; readonly holdsUntil: number };

  constructor(
    private readonly db: Db,
    private readonly reach: Reach,
  ) {}

  /** Lands what is ready, and gives what is not. */
  async look(source: LandingSource, folder: string, now: number): Promise<Waiting[]> {
    if (this.last && now < this.last.holdsUntil) return this.last.waiting;
    const root = await resolvePath(folder, this.reach);
    if (!(await unlessMissing(stat(root)))?.isDirectory()) throw new UserError(`There is no folder "${folder}".`);
    const { names, closed } = await listFolder(root, { include: ["**"], exclude: [] }, this.reach.workspace);
    const waiting: Waiting[] = [...closed];
    const ready = new Map<string, Sighting>();
    for (const sighting of await this.newSightings(source, root, names, now)) {
      const reason = this.hindrance(sighting, source, now);
      if (reason) waiting.push({ name: sighting.name, reason });
      else ready.set(join(root, sighting.name), sighting);
    }
    const open = await openForWriting(new Set(ready.keys()));
    for (const [path, sighting] of ready) {
      try {
        if (open.has(path) || (await logOf(path))) throw new UserError(BEING_WRITTEN);
        await this.land(sighting, source, root);
      } catch (error) {
        const reason = error instanceof UserError ? error.message : accessFault(error);
        if (reason === undefined) throw error;
        waiting.push({ name: sighting.name, reason });
      }
    }
    this.last = { waiting, holdsUntil: now + Math.floor(names.length / FILES_A_SECOND) * 1000 };
    return waiting;
  }

  private async newSightings(source: LandingSource, root: string, names: string[], now: number): Promise<Sighting[]> {
    this.landed ??= await this.lastLanded(source);
    const listed = new Set(names);
    const seen = await pLimit(8).map(
      names.filter((name) => !NOT_DELIVERIES.test(name)),
      (name) => sight(root, name, (companion) => listed.has(companion)),
    );
    const fresh = seen.flatMap((each) => (each && each.digest !== this.landed?.get(each.name) ? each : []));
    this.steady = new Map(
      fresh.map(({ name, digest }) => {
        const known = this.steady.get(name);
        return [name, known?.digest === digest ? known : { digest, since: now }];
      }),
    );
    return fresh;
  }

  private async lastLanded({ name: source }: LandingSource): Promise<Map<string, string | null>> {
    const select = { name: true, sighting: true };
    const rows = await this.db.arrival.findMany({
      where: { source, via: "folder" },
      select,
      orderBy: { arrivedAt: "asc" },
    });
    return new Map(rows.map(({ name, sighting }) => [name, sighting]));
  }

  private hindrance(
    { name, bytes, isSigned, isMarked }: Sighting,
    source: LandingSource,
    now: number,
  ): string | undefined {
    const overdueMs = now - (this.steady.get(name)?.since ?? now) - source.quietSeconds * 1000;
    const misnamed = landedName.safeParse(name).error?.issues[0];
    if (misnamed) return `${misnamed.message}.`;
    if (bytes > MOST_UPLOAD_BYTES) return "It is past the limit of 10 GB.";
    if (overdueMs < 0) return `It is taken once it has not changed for ${source.quietSeconds} s.`;
    if (source.needsMarker && !isMarked) return `It waits for a new "${name}${MARKER_SUFFIX}".`;
    const mayBeSigned = source.publicKey && !isSigned && overdueMs < SIGNATURE_GRACE_MS;
    return mayBeSigned ? `It waits for "${name}${SIGNATURE_SUFFIX}".` : undefined;
  }

  private async land({ name, digest, isSigned }: Sighting, source: LandingSource, root: string): Promise<void> {
    const real = (file: string): Promise<string> => resolvePath(join(source.folder ?? "", file), this.reach);
    const signature = isSigned
      ? encodedSignature(
          await buffer(createReadStream(await real(name + SIGNATURE_SUFFIX), { end: MOST_SIGNATURE_BYTES })),
        )
      : null;
    const path = await real(name);
    const kept = await new RawZone(this.reach.workspace).keep(
      () => createReadStream(path, { highWaterMark: 2 ** 20 }),
      async () => {
        if ((await sight(root, name, () => true))?.digest !== digest) throw new UserError(BEING_WRITTEN);
      },
    );
    await recordArrival(this.db, { ...kept, source: source.name, name, via: "folder", signature, sighting: digest });
    this.landed?.set(name, digest);
  }
}

/** Undefined for what is no ordinary file. `mayExist` saves looking for companions that the listing did not have. */
async function sight(root: string, name: string, mayExist: (name: string) => boolean): Promise<Sighting | undefined> {
  async function facts(suffix: string): Promise<BigIntStats | undefined> {
    if (!mayExist(name + suffix)) return undefined;
    const found = await stat(join(root, name + suffix), { bigint: true }).catch(() => undefined);
    return found?.isFile() ? found : undefined;
  }
  const [file, signature, marker] = await Promise.all(["", SIGNATURE_SUFFIX, MARKER_SUFFIX].map(facts));
  if (!file) return undefined;
  const stamps = [file, signature].map((each) => each && [each.size, each.ino, each.mtimeNs, each.ctimeNs].join());
  return {
    name,
    digest: digestText(stamps.join(" ")),
    bytes: Number(file.size),
    isSigned: signature !== undefined,
    // A marker that is older than the file's last change speaks for an earlier version.
    isMarked: marker !== undefined && marker.ctimeNs >= file.ctimeNs,
  };
}
