import { mix, tableSize } from "@/algorithms/hashing";
import { shared } from "@/algorithms/shared-arrays";
import type { Digest } from "@/core/json";
import type { RunContext } from "@/engine/runner";
import { NONE } from "../blocking/chains";
import type { Drift } from "../compare/drift";
import { readsGrams } from "../compare/grams";
import { at, MISSING, type Records } from "../records/records";
import type { Crew } from "../work/crew";
import type { Shelf } from "../work/shelf";
import { type ChunkFile, FILE_FORMAT, readArrays, writeArrays } from "./files";

/** The last run's comparisons, and how these records relate to its. */
export interface Earlier {
  readonly chunks: readonly ChunkFile[];
  /** The number that each record had then, or `NONE` if it is new or has changed. */
  readonly numbers: Int32Array;
  /** For each field that is compared by its grams. */
  readonly drifts: readonly (Drift | undefined)[];
}

/** What a run leaves for the next. `traces` is a file of `Traces`. */
type Note = { readonly layout: string; readonly traces: Digest; readonly chunks: readonly ChunkFile[] };
type Traces = { readonly fingerprints: Int32Array; readonly rarities: readonly Float32Array[] };

/** Files can be reused only if they have the same fields, and were written in the same format. */
function layoutOf({ fields }: Records): string {
  return JSON.stringify([FILE_FORMAT, fields.map(({ column, role, comparison }) => [column, role, comparison])]);
}

/** 64 bits for each record, from its values as they are compared. */
export function fingerprintRecords({ count, fields }: Records): Int32Array {
  const fingerprints = shared(Int32Array, 2 * count);
  for (const { values, hashes, checks } of fields) {
    for (let record = 0; record < count; record++) {
      const value = values[record] ?? MISSING;
      fingerprints[2 * record] = mix((fingerprints[2 * record] ?? 0) + 1, hashes[value] ?? 0);
      fingerprints[2 * record + 1] = mix((fingerprints[2 * record + 1] ?? 0) + 1, checks[value] ?? 0);
    }
  }
  return fingerprints;
}

/** Hands comparisons on from run to run. It does nothing for a run that finds its own on the shelf. */
export class Handover {
  private found: Promise<{ fingerprints: Int32Array; earlier: Earlier | undefined }> | undefined;

  constructor(
    private readonly context: Pick<RunContext, "memo" | "artifacts">,
    private readonly records: Records,
    private readonly crew: Crew,
    private readonly shelf: Shelf,
  ) {}

  get isNeeded(): boolean {
    return this.found !== undefined;
  }

  async earlier(): Promise<Earlier | undefined> {
    this.found ??= this.shelf.hold("handover", () => this.recall());
    return (await this.found).earlier;
  }

  async leave(chunks: readonly ChunkFile[]): Promise<void> {
    if (!this.found) return;
    const { context, records, shelf } = this;
    const { fingerprints } = await this.found;
    const traces: Traces = { fingerprints, rarities: records.fields.map(({ rarity }) => rarity) };
    const { digest } = await shelf.stowage.file(async (file) => writeArrays(file, traces));
    await context.memo.leave({ layout: layoutOf(records), traces: digest, chunks } satisfies Note);
  }

  private async recall(): Promise<{ fingerprints: Int32Array; earlier: Earlier | undefined }> {
    const { context, records, crew } = this;
    const [fingerprints, note] = await Promise.all([
      crew.run("fingerprintRecords", records),
      context.memo.recall<Note>(),
    ]);
    if (note?.layout !== layoutOf(records)) return { fingerprints, earlier: undefined };
    const before = readArrays<Traces>(context.artifacts.path(note.traces));
    const [numbers, drifts] = await Promise.all([
      crew.run("earlierNumbers", { before: before.fingerprints.slice(), now: fingerprints }),
      Promise.all(
        records.fields.map((field, index) =>
          readsGrams(field)
            ? crew.run("measureDrift", { field, before: at(before.rarities, index).slice() })
            : undefined,
        ),
      ),
    ]);
    return { fingerprints, earlier: { chunks: note.chunks, numbers, drifts } };
  }
}

/** Of records that are the same throughout, the first is taken for the first, and so on. */
export function earlierNumbers({ before, now }: { before: Int32Array; now: Int32Array }): Int32Array {
  const count = before.length / 2;
  // A slot holds a record with its fingerprint, and the first such record that has not been taken.
  const slots = new Int32Array(2 * tableSize(count)).fill(NONE);
  const mask = slots.length - 1;
  function slotOf(fingerprints: Int32Array, record: number): number {
    const hash = fingerprints[2 * record] ?? 0;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const held = slots[slot] ?? NONE;
      if (held === NONE || (before[2 * held] === hash && before[2 * held + 1] === fingerprints[2 * record + 1]))
        return slot;
    }
  }
  const nextCopy = new Int32Array(count);
  for (let record = count - 1; record >= 0; record--) {
    const slot = slotOf(before, record);
    nextCopy[record] = slots[slot + 1] ?? NONE;
    slots[slot] = slots[slot + 1] = record;
  }
  const numbers = shared(Int32Array, now.length / 2);
  for (let record = 0; record < numbers.length; record++) {
    const slot = slotOf(now, record);
    const number = slots[slot + 1] ?? NONE;
    numbers[record] = number;
    if (number !== NONE) slots[slot + 1] = nextCopy[number] ?? NONE;
  }
  return numbers;
}
