import { type FileHandle, open } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough, type Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { DeliveryFormat } from "@/core/grants";
import type { Zone } from "@/core/zones";
import { unlessMissing } from "../atomic";
import { BYTE_ORDER_MARK, delimitedHeader, writeDelimitedBody } from "../formats/delimited";
import { writeJson } from "../formats/json";
import { type Session, withDatabase } from "../session";
import { sql } from "../sql";
import type { Store } from "../store";
import { AS_PARQUET } from "../tables";
import { runUserSql } from "../user-sql";
import { type Delivered, restricted, type Terms } from "./restrict";

const CHUNK_BYTES = 2 ** 20;
const POLL_MS = 25;

/** Each query has a memory limit of its own, and holds one of libuv's threads. */
const computing = pLimit(2);

export interface StreamRequest {
  readonly zone: Pick<Zone, "name" | "definition">;
  readonly terms: Terms;
  readonly format: DeliveryFormat;
  /** CSV with every cell as it is, and no byte order mark. */
  readonly forMachines: boolean;
}

/**
 * A zone's bytes, from the moment that the first are computed. A failure before then rejects, and a later one destroys
 * the stream. DuckDB writes to a scratch file that the stream follows, so a slow reader holds neither memory nor a thread.
 */
export function streamZone(store: Store, request: StreamRequest, signal: AbortSignal): Promise<Readable> {
  return new Promise((resolve, reject) => {
    async function send(session: Session): Promise<void> {
      const file = join(session.scratch, "delivery");
      const stopped = new AbortController();
      let header = "";
      const written = computing(async () => {
        stopped.signal.throwIfAborted();
        const delivered = await restricted(session, request.zone, request.terms);
        if (request.format === "csv") header = await csvHeader(session, delivered, request);
        await runUserSql(session.db, `The zone "${request.zone.name}"`, () => write(session, delivered, file, request));
      });
      const chunks = follow(file, written, signal);
      try {
        const first = await chunks.next();
        const stream = new PassThrough();
        stream.write(Buffer.concat([Buffer.from(header), first.value ?? Buffer.alloc(0)]));
        resolve(stream);
        await pipeline(chunks, stream, { signal });
      } finally {
        stopped.abort();
        // An interruption that falls between two statements is lost, so it is repeated.
        const interrupting = setInterval(() => session.db.connection.interrupt(), POLL_MS);
        await Promise.allSettled([written, chunks.return(undefined)]);
        clearInterval(interrupting);
      }
    }
    withDatabase(store, send, signal).catch(reject);
  });
}

async function csvHeader(session: Session, { columns }: Delivered, { forMachines }: StreamRequest): Promise<string> {
  // Whether an accent will come is not known yet, so a spreadsheet always gets the mark.
  return (forMachines ? "" : BYTE_ORDER_MARK) + (await delimitedHeader(session, columns, { forMachines })).line;
}

function write(session: Session, { rows, columns }: Delivered, file: string, request: StreamRequest): Promise<void> {
  if (request.format === "csv") return writeDelimitedBody(session, rows, columns, file, request);
  if (request.format === "jsonl") return writeJson(session, rows, columns, file, "lines");
  return session.db.run(sql`copy (from ${rows}) to ${file} (${AS_PARQUET}, use_tmp_file false)`);
}

/** A file's bytes as they are appended, until `written` settles. If that fails, so does this. */
async function* follow(path: string, written: Promise<void>, signal: AbortSignal): AsyncGenerator<Buffer, undefined> {
  let hasEnded = false;
  const ended = Promise.allSettled([written]).then(() => {
    hasEnded = true;
  });
  let file: FileHandle | undefined;
  let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (;;) {
      signal.throwIfAborted();
      const isWhole = hasEnded;
      if (isWhole) await written;
      file ??= await unlessMissing(open(path));
      const length = file ? (await file.read(buffer)).bytesRead : 0;
      if (length > 0) {
        yield buffer.subarray(0, length);
        buffer = length < buffer.length ? buffer.subarray(length) : Buffer.allocUnsafe(CHUNK_BYTES);
      } else if (isWhole) return;
      else await Promise.race([ended, sleep(POLL_MS)]);
    }
  } finally {
    await file?.close();
  }
}
