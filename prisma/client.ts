import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import pLimit from "p-limit";
import { codeOf } from "@/core/errors";
import { PrismaClient } from "./generated/client";
import { drawingOnReserve } from "./reserve";

export type Db = Omit<PrismaClient, "$transaction" | "$extends" | "$on">;

const BUSY = "P1008";
const MOST_ATTEMPTS = 5;

/**
 * Opens a migrated database. The adapter has one connection, so a write made while another call's transaction is open
 * would join it, and vanish if it rolled back. Calls therefore run one at a time, and `$transaction` is not offered.
 */
export function connect(file: string): Db {
  const oneAtATime = pLimit(1);
  const client = new PrismaClient({ adapter: new PrismaBetterSqlite3({ url: `file:${file}`, timeout: 30_000 }) });
  const serialised = client.$extends({
    query: {
      $allOperations: ({ args, query }) =>
        oneAtATime(() => retryWhileBusy(() => drawingOnReserve(file, () => query(args)))),
    },
  });
  return serialised as unknown as Db;
}

export function isBusy(error: unknown): boolean {
  return codeOf(error) === BUSY;
}

/** A call that reads before it writes fails at once, whatever the timeout, if another process wrote in between. */
async function retryWhileBusy<T>(call: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      if (!isBusy(error) || attempt === MOST_ATTEMPTS) throw error;
    }
  }
}

/** Whether an insert went in, or found its key taken. */
export function inserted(insert: Promise<unknown>): Promise<boolean> {
  return insert.then(
    () => true,
    (error: unknown) => {
      if (codeOf(error) === "P2002") return false;
      throw error;
    },
  );
}
