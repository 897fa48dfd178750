import type { PathLimits } from "@/algorithms/join-paths";
import { withDatabase } from "@/engine/session";
import type { Store } from "@/engine/store";
import { byName, joinGraph, measurePath } from "@/nodes/discover/inspect";
import type { MeasuredPath } from "@/nodes/discover/join-paths/report";
import type { Holdings } from "./holdings";
import type { StandingJoin } from "./joins";

export type CataloguePath = MeasuredPath & {
  readonly tables: readonly string[];
  /** The id of the join from each table to the next. */
  readonly joins: readonly string[];
};

/** The best paths from one table to another, as `join-paths` finds and counts them. Those that give no rows come last. */
export async function pathsBetween(
  store: Store,
  holdings: Holdings,
  joins: readonly StandingJoin[],
  { from, to, ...limits }: PathLimits & { readonly from: string; readonly to: string },
  signal?: AbortSignal,
): Promise<{ paths: CataloguePath[]; more: boolean }> {
  const tables = byName(holdings.stored);
  const found = joinGraph(joins, tables).paths([from], to, limits);
  const paths: CataloguePath[] = [];
  await withDatabase(
    store,
    async (session) => {
      for (const path of found.paths) {
        signal?.throwIfAborted();
        const measured = await measurePath(session, path, tables);
        paths.push({ ...measured, tables: path.tables, joins: path.hops.map(({ join }) => join.id) });
      }
    },
    signal,
  );
  return { paths: paths.sort((a, b) => Number(b.rows > 0) - Number(a.rows > 0)), more: found.more };
}
