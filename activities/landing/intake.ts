import { stat } from "node:fs/promises";
import { messageOf } from "@/core/errors";
import { count } from "@/core/words";
import { folded } from "@/core/zones";
import { unlessMissing } from "@/engine/atomic";
import { digestText } from "@/engine/digest";
import { isPassing } from "@/engine/execute/faults";
import type { SourceFile } from "@/engine/source-files";
import type { RawZone } from "@/engine/zones/raw";
import { keyFingerprint, signatureFault } from "@/engine/zones/signatures";
import { type Arrival, arrivalsIn, type LandingSource } from "@/prisma/arrivals";
import type { Db } from "@/prisma/client";

/** A batch closes when nothing has landed for this long, or when its first file has waited for the longer time. */
const LULL_MS = 2000;
const LONGEST_WAIT_MS = 30_000;
const MOST_VERSIONS = 100_000;

export interface Intake {
  readonly db: Db;
  readonly raw: RawZone;
  readingFault(file: SourceFile): Promise<string | undefined>;
  /** Called with a batch's id and arrivals once they are in the raw zone, and again if there is a crash just then. */
  announce(batch: string, arrivals: ReadonlySet<string>): Promise<void>;
}

/** Checks what has landed from a source, and puts all that passes in the raw zone at once. Any step can be repeated. */
export async function takeBatch(intake: Intake, source: LandingSource, now: number): Promise<void> {
  const { db, raw } = intake;
  const arrivals = await arrivalsIn(db, source.name, ["landed", "accepted"]);
  const waited = arrivals.map(({ arrivedAt }) => now - Number(arrivedAt));
  if (waited.length === 0 || ((waited.at(-1) ?? 0) < LULL_MS && (waited[0] ?? 0) < LONGEST_WAIT_MS)) return;

  const versions = await raw.versions(source.name);
  const latest = new Map(versions.map(({ name, checksum }) => [folded(name), checksum]));
  const accepted: Arrival[] = [];
  for (const arrival of arrivals) {
    const isRepeat = latest.get(folded(arrival.name)) === arrival.checksum;
    const isFull = versions.length + accepted.length >= MOST_VERSIONS;
    if (arrival.status === "landed") {
      const data = await verdictOn(arrival, source, { isRepeat, isFull }, intake);
      await db.arrival.updateMany({ where: { id: arrival.id }, data });
      if (data.status !== "accepted") continue;
    }
    latest.set(folded(arrival.name), arrival.checksum);
    accepted.push(arrival);
  }
  if (accepted.length === 0) return;

  const takenAt = new Date();
  const ids = accepted.map(({ id }) => id);
  const batch = digestText(ids.join()).slice(0, 16);
  await raw.add(
    source.name,
    accepted.map(({ id, name, checksum, bytes }) => ({
      arrival: id,
      name,
      checksum,
      bytes,
      takenAt: takenAt.toISOString(),
    })),
  );
  await intake.announce(batch, new Set(ids));
  await db.arrival.updateMany({
    where: { source: source.name, status: "accepted" },
    data: { status: "raw", batch, takenAt },
  });
}

/** The signature comes first, so that nothing parses a file that fails it. */
async function verdictOn(
  { name, checksum, signature }: Arrival,
  { publicKey }: LandingSource,
  { isRepeat, isFull }: { isRepeat: boolean; isFull: boolean },
  { raw, readingFault }: Intake,
): Promise<Pick<Arrival, "status"> & Partial<Pick<Arrival, "reason" | "signedBy">>> {
  const path = raw.path(checksum);
  if (!(await unlessMissing(stat(path))))
    return { status: "quarantined", reason: "Its bytes have been removed from the workspace. Send it again." };
  const forgery = publicKey && (await signatureFault(path, publicKey, signature).catch(asUnchecked));
  if (forgery) return { status: "quarantined", reason: forgery };
  const signedBy = publicKey && keyFingerprint(publicKey);
  if (isRepeat) return { status: "repeat", signedBy };
  const reason = isFull
    ? `Its source has reached the limit of ${count(MOST_VERSIONS, "version")}. Send it to a new source.`
    : await readingFault({ name, path, digest: checksum });
  return { status: reason ? "quarantined" : "accepted", reason, signedBy };
}

/** A fault that would come again on every turn must not hold up the files behind this one. */
function asUnchecked(error: unknown): string {
  if (isPassing(error)) throw error;
  return `Its signature could not be checked (${messageOf(error)}). Send it again.`;
}
