import { z } from "zod";
import type { Digest } from "@/core/json";
import { withDatabase } from "@/engine/session";
import type { Store } from "@/engine/store";
import { cellOrigin } from "@/nodes/discover/enrich/inspect";
import type { ProfileReport } from "@/nodes/discover/profile/report";
import { cellProvenance } from "@/nodes/integrate/golden-record/inspect";
import { explainPair } from "@/nodes/integrate/resolve-entities/inspect";
import type { ResolveReport } from "@/nodes/integrate/resolve-entities/report";
import { traceCell } from "@/nodes/wrangle/trace-wrangling/inspect";
import { type Clustering, listEntities, readCluster } from "../results/clusters";
import { sourceDrift } from "../results/drift";
import { findReport, findTable, inResult } from "../results/find";
import { inProject, nodePath } from "../schemas";
import { found, procedure, router } from "../trpc";

const record = z.object({ source: z.string(), key: z.string() });

/** The queries behind nodes' own screens. */
export const inspect = router({
  drift: procedure
    .input(inProject.extend({ ...inResult.shape, node: nodePath }))
    .query(({ ctx, input }) => sourceDrift(ctx, input.projectId, input.node, input.result)),

  /** The report on thousands of tables is too large to send whole. */
  profile: procedure.input(inResult.extend({ table: z.string().optional() })).query(async ({ ctx, input }) => {
    const { tables } = found(await findReport<ProfileReport>(ctx.store, input.result), "report");
    const shown = tables.find(({ table }) => table === input.table) ?? tables[0] ?? null;
    return { tables: tables.map(({ table, rows }) => ({ table, rows })), shown };
  }),

  goldenCell: procedure
    .input(inResult.extend({ entity: z.string(), column: z.string() }))
    .query(async ({ ctx, input, signal }) => {
      const provenance = await findTable(ctx.store, { result: input.result, port: "provenance" });
      return withDatabase(ctx.store, (session) => cellProvenance(session, provenance, input), signal);
    }),

  enrichedCell: procedure
    .input(inResult.extend({ row: z.string(), column: z.string() }))
    .query(async ({ ctx, input, signal }) => {
      const provenance = await findTable(ctx.store, { result: input.result, port: "provenance" });
      return withDatabase(ctx.store, (session) => cellOrigin(session, provenance, input), signal);
    }),

  wrangledCell: procedure
    .input(inResult.extend({ ...record.shape, column: z.string() }))
    .query(async ({ ctx, input, signal }) => {
      const provenance = await findTable(ctx.store, { result: input.result, port: "provenance" });
      return withDatabase(ctx.store, (session) => traceCell(session, provenance, input), signal);
    }),

  entities: procedure
    .input(inResult.extend({ search: z.string().max(1000), limit: z.int().min(1).max(100_000) }))
    .query(async ({ ctx, input, signal }) => {
      const clustering = await clusteringOf(ctx.store, input.result);
      return withDatabase(ctx.store, (session) => listEntities(session, clustering, input), signal);
    }),

  cluster: procedure.input(inResult.extend({ entity: z.string() })).query(async ({ ctx, input, signal }) => {
    const clustering = await clusteringOf(ctx.store, input.result);
    return withDatabase(ctx.store, (session) => readCluster(session, clustering, input.entity), signal);
  }),

  pair: procedure.input(inResult.extend({ records: z.tuple([record, record]) })).query(async ({ ctx, input }) => {
    const clustering = await clusteringOf(ctx.store, input.result);
    const report = found(await findReport<ResolveReport>(ctx.store, input.result), "report");
    return withDatabase(ctx.store, (session) => explainPair(session, { ...clustering, report }, input.records));
  }),
});

async function clusteringOf(store: Store, result: Digest): Promise<Clustering> {
  return {
    records: await findTable(store, { result, port: "records" }),
    pairs: await findTable(store, { result, port: "pairs" }),
  };
}
