import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import tar from "tar-stream";
import { UserError } from "@/core/errors";

// A tar file whose last entry, the seal, is the SHA-256 of all before it: each entry's description, and then its bytes.

const SEAL = "seal";
const SEAL_BYTES = 64;

export const PIECE_BYTES = 2 ** 20;

export interface Entry {
  readonly name: string;
  readonly size: number;
  readonly mode: number;
  /** To the second, which is all that tar keeps. */
  readonly mtime: Date;
  /** To be read to its end before the next entry is asked for. */
  readonly content: AsyncIterable<Uint8Array>;
}

class Seal {
  private readonly hash = createHash("sha256");

  async *cover({ name, size, mode, mtime, content }: Entry): AsyncGenerator<Uint8Array> {
    this.hash.update(JSON.stringify([name, size, mode, Math.floor(Number(mtime) / 1000)]));
    for await (const piece of content) {
      this.hash.update(piece);
      yield piece;
    }
  }

  digest(): string {
    return this.hash.digest("hex");
  }
}

/** What is wrong with an archive, as the end of a sentence about it. */
export class DamagedArchive extends UserError {}

/** Makes a file that only its owner can read. */
export async function writeArchive(file: string, entries: AsyncIterable<Entry>, signal?: AbortSignal): Promise<void> {
  const pack = tar.pack();
  const seal = new Seal();
  async function fill(): Promise<void> {
    for await (const entry of entries) {
      const { name, size, mode, mtime } = entry;
      await pipeline(seal.cover(entry), pack.entry({ name, size, mode, mtime, type: "file" }));
    }
    pack.entry({ name: SEAL }, seal.digest());
    pack.finalize();
  }
  const filled = fill().catch((error: Error) => pack.destroy(error));
  await pipeline(pack, createWriteStream(file, { mode: 0o600 }), { signal }).finally(() => filled);
}

/** Nothing that it gives can be trusted until it has ended without an error. */
export async function* readArchive(file: string, signal?: AbortSignal): AsyncGenerator<Entry> {
  const extract = tar.extract();
  const seal = new Seal();
  // Its failure reaches the loop too.
  pipeline(createReadStream(file, { highWaterMark: PIECE_BYTES }), extract, { signal }).catch(() => {});
  let isSealed = false;
  for await (const source of orDamaged(extract)) {
    const { name, size, mode, mtime, type } = source.header;
    if (isSealed || type !== "file") throw new DamagedArchive(`it holds "${name}", which does not belong there`);
    const entry = { name, size, mode, mtime, content: orDamaged(source as AsyncIterable<Uint8Array>) };
    if (name === SEAL) {
      isSealed = size === SEAL_BYTES && (await text(entry.content)) === seal.digest();
      if (!isSealed) throw new DamagedArchive("its contents do not match their checksum");
    } else {
      yield { ...entry, content: seal.cover(entry) };
    }
  }
  if (!isSealed) throw new DamagedArchive("it has been cut short");
}

async function* orDamaged<T>(stream: AsyncIterable<T>): AsyncGenerator<T> {
  try {
    yield* stream;
  } catch (error) {
    const isSystemFault = error instanceof Error && "syscall" in error;
    throw isSystemFault ? error : new DamagedArchive("it has been cut short, or is no tar file", { cause: error });
  }
}

export function textEntry(name: string, content: string): Entry {
  const bytes = Buffer.from(content);
  return { name, size: bytes.length, mode: 0o600, mtime: new Date(), content: Readable.from([bytes]) };
}
