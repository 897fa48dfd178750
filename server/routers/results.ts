import pLimit from "p-limit";
import { z } from "zod";
import { columnNames, KEY, SOURCE, type Table } from "@/core/table";
import { tableView, WHOLE_TABLE } from "@/core/table-view";
import { withDatabase } from "@/engine/session";
import { changesTo } from "../results/changed-cells";
import {
  atPort,
  atTable,
  findReport,
  findResult,
  findTable,
  findTableReports,
  findTables,
  inResult,
} from "../results/find";
import { earlierResults, withDistinctOutputs } from "../results/history";
import { clipboardText, readPage } from "../results/page";
import { type ColumnProfile, columnProfile, profileColumn } from "../results/profile";
import { digest, id, inProject, json, nodePath, time } from "../schemas";
import { found, procedure, rest, router } from "../trpc";

const MOST_PAGE_ROWS = 10_000;

const natural = z.coerce.number<number>().int().min(0);

const outputs = z.record(z.string(), z.object({ manifest: digest, tables: z.int(), rows: z.int() }));
const column = z.object({ name: z.string(), type: z.string() });

const window = atTable.extend({
  view: tableView,
  offset: natural,
  limit: natural,
  firstColumn: natural.optional(),
  endColumn: natural.optional(),
});

/** Profiles take turns, which leaves a core for pages of rows. */
const inTurn = pLimit(1);

export const results = router({
  get: rest("GET", "/results/{result}", "Get a result's node type, outputs and warnings")
    .input(inResult)
    .output(
      z.object({
        type: z.string(),
        outputs,
        warnings: z.array(z.string()),
        provisional: z.boolean(),
        seconds: z.number(),
      }),
    )
    .query(async ({ ctx, input }) => {
      const result = await findResult(ctx.store, input.result);
      const [type = ""] = result.recipe.code.split("@");
      return { ...result, type, warnings: [...result.warnings], provisional: result.questions.length > 0 };
    }),

  report: rest(
    "GET",
    "/results/{result}/report",
    "Get what a node reports of its own work; its form depends on the type",
  )
    .input(atTable.omit({ port: true }))
    .output(
      z.object({
        report: json,
        tables: z.array(z.string()).meta({ description: "If the node ran on each of several: those with a report." }),
      }),
    )
    .query(async ({ ctx, input }) => {
      const reports = await findTableReports(ctx.store, input.result);
      if (reports.length === 0) return { report: await findReport(ctx.store, input.result), tables: [] };
      const { report } = found(
        reports.find(({ table }) => table === (input.table ?? table)),
        "table",
      );
      return { report: await ctx.store.getJson(report), tables: reports.map(({ table }) => table) };
    }),

  tables: rest("GET", "/results/{result}/tables", "List the tables of one output")
    .input(atPort)
    .output(z.array(z.object({ name: z.string(), rows: z.int(), columns: z.int() })))
    .query(async ({ ctx, input }) =>
      (await findTables(ctx.store, input)).map(({ name, rows, columns }) => ({ name, rows, columns: columns.length })),
    ),

  table: rest("GET", "/results/{result}/table", "Describe one table")
    .input(atTable)
    .output(z.object({ name: z.string(), rows: z.int(), key: z.string().optional(), columns: z.array(column) }))
    .query(async ({ ctx, input }) => {
      const table = await findTable(ctx.store, input);
      return { ...table, columns: [...table.columns] };
    }),

  rows: rest("GET", "/results/{result}/rows", "Get rows in stored order, with every cell as text or null")
    .input(atTable.extend({ offset: natural.default(0), limit: natural.max(MOST_PAGE_ROWS).default(100) }))
    .output(z.object({ total: z.int(), columns: z.array(z.string()), rows: z.array(z.array(z.string().nullable())) }))
    .query(async ({ ctx, input, signal }) => {
      const table = await findTable(ctx.store, input);
      const { total, rows } = await readPage(ctx.store, table, { ...input, view: WHOLE_TABLE }, signal);
      return { total, columns: storedNames(table), rows: rows.map(({ cells }) => cells) };
    }),

  /** A window on a sorted and filtered table, for the grid. */
  page: procedure
    .input(window.extend({ limit: natural.max(MOST_PAGE_ROWS), longestCell: natural.optional() }))
    .query(async ({ ctx: { store }, input, signal }) => {
      const table = await findTable(store, input);
      return readPage(store, table, { ...input, changes: await changesTo(store, input, table) }, signal);
    }),

  clipboard: procedure
    .input(window)
    .query(async ({ ctx, input }) => clipboardText(ctx.store, await findTable(ctx.store, input), input.view, input)),

  profile: rest("GET", "/results/{result}/profile", "Get the null count, commonest values and histogram of columns")
    .input(atTable.extend({ firstColumn: natural.default(0), endColumn: natural.optional() }))
    .output(z.array(columnProfile))
    .query(async ({ ctx, input, signal }) => {
      const table = await findTable(ctx.store, input);
      const names = storedNames(table).slice(input.firstColumn, input.endColumn);
      return inTurn(() =>
        withDatabase(
          ctx.store,
          async (session) => {
            const profiles: ColumnProfile[] = [];
            for (const name of names) {
              signal?.throwIfAborted();
              profiles.push(await profileColumn(session, table, name));
            }
            return profiles;
          },
          signal,
        ),
      );
    }),

  earlier: rest("GET", "/projects/{projectId}/results", "List a node's distinct results, the latest first")
    .input(
      inProject.extend({ node: nodePath.meta({ description: "The node's id, or its `identity` if it has one." }) }),
    )
    .output(z.array(z.object({ result: digest, runId: id, revision: z.int(), at: time, outputs, warnings: z.int() })))
    .query(async ({ ctx, input }) =>
      withDistinctOutputs(await earlierResults(ctx, input.projectId, input.node)).map(({ result, at, ...run }) => ({
        ...run,
        result: result.digest,
        at: at.toISOString(),
        outputs: result.outputs,
        warnings: result.warnings.length,
      })),
    ),
});

function storedNames(table: Table): string[] {
  return [...columnNames(table), SOURCE, KEY];
}
