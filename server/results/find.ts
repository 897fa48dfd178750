import { TRPCError } from "@trpc/server";
import { z } from "zod";
import type { Digest } from "@/core/json";
import type { StoredResult, TableReport } from "@/core/result";
import type { Table } from "@/core/table";
import { unlessMissing } from "@/engine/atomic";
import { loadPort, loadResult } from "@/engine/results";
import type { Store } from "@/engine/store";
import { digest } from "../schemas";
import { found } from "../trpc";

export const inResult = z.object({ result: digest.meta({ description: "A node's `result`, as its run gives it." }) });

export const atPort = inResult.extend({
  port: z.string().optional().meta({ description: "The first output by default." }),
});

export const atTable = atPort.extend({
  table: z.string().optional().meta({ description: "A table's name; the first by default." }),
});

export type TableAddress = z.infer<typeof atTable>;

const CLEARED = "This result is not in the cache. Run its node again.";

export async function findResult(store: Store, result: Digest): Promise<StoredResult> {
  // The digest may name some other artifact.
  const stored = await loadResult(store, result).catch(() => undefined);
  if (!stored?.outputs || !stored.recipe) throw new TRPCError({ code: "NOT_FOUND", message: CLEARED });
  return stored;
}

export async function findTables(store: Store, { result, port }: z.infer<typeof atPort>): Promise<readonly Table[]> {
  const outputs = Object.entries((await findResult(store, result)).outputs);
  const [, output] = found(
    outputs.find(([name]) => port === undefined || name === port),
    "output",
  );
  const value = await unlessMissing(loadPort(store, output));
  if (!value) throw new TRPCError({ code: "NOT_FOUND", message: CLEARED });
  return value.tables;
}

export async function findTable(store: Store, address: TableAddress): Promise<Table> {
  const table = found(
    (await findTables(store, address)).find(({ name }) => address.table === undefined || name === address.table),
    "table",
  );
  if (!(await store.has(table.digest))) throw new TRPCError({ code: "NOT_FOUND", message: CLEARED });
  return table;
}

/** What a node left for its own screen, or null. */
export async function findReport<Report>(store: Store, result: Digest): Promise<Report | null> {
  const { report } = await findResult(store, result);
  return report ? ((await unlessMissing(store.getJson<Report>(report))) ?? null) : null;
}

/** The reports of a node that ran on each table of a collection. */
export async function findTableReports(store: Store, result: Digest): Promise<TableReport[]> {
  const { tableReports } = await findResult(store, result);
  return (tableReports ? await unlessMissing(store.getJson<TableReport[]>(tableReports)) : undefined) ?? [];
}
