import { z } from "zod";
import { SIMILAR_SIDES } from "@/nodes/discover/find-similar/settings";
import { rankedOn } from "@/nodes/discover/hits/report";
import { rankBy } from "@/nodes/discover/hits/settings";
import { explained, rankHits, similarTables } from "@/nodes/discover/inspect";
import type { TableSummary } from "@/nodes/discover/profile/report";
import { SEARCH_SIDES, searchOptions } from "@/nodes/discover/search/settings";
import { addNodes, nodesFor } from "../catalogue/canvas";
import { type Catalogue, catalogueOf } from "../catalogue/catalogue";
import type { Holdings } from "../catalogue/holdings";
import { VERDICTS } from "../catalogue/joins";
import { pathsBetween } from "../catalogue/paths";
import {
  atTable,
  foundPaths,
  hit,
  inSource,
  link,
  listedTable,
  status,
  tableEntry,
  tableName,
} from "../catalogue/schemas";
import { listSources } from "../catalogue/sources";
import { id, nothing, pageSize, wholeNumber } from "../schemas";
import type { Studio } from "../studio";
import { found, rest, router } from "../trpc";

const MOST_ADDED = 50;

const hits = z.object({ total: z.int(), hits: z.array(hit) });

async function open(studio: Studio, source: string): Promise<{ catalogue: Catalogue; holdings: Holdings }> {
  const catalogue = await catalogueOf(studio, source);
  return { catalogue, holdings: await catalogue.held() };
}

function tableIn({ kinship }: Holdings, name: string): TableSummary {
  return found(kinship.byName.get(name), "table in the catalogue");
}

export const catalogue = router({
  sources: rest("GET", "/catalogue/sources", "List the sources that have a catalogue")
    .output(z.array(z.object({ id: z.string(), title: z.string(), isWatched: z.boolean() })))
    .query(({ ctx }) => listSources(ctx.workspace)),

  status: rest("GET", "/catalogue", "Have a catalogue brought up to date, and see how far that is")
    .input(inSource)
    .output(status)
    .query(async ({ ctx, input }) => {
      const catalogue = await catalogueOf(ctx, input.source);
      const activity = await catalogue.watch();
      const { version, holdings } = catalogue;
      return {
        ...activity,
        version,
        tables: holdings?.kinship.tables.length ?? null,
        skipped: holdings?.skipped ?? [],
      };
    }),

  refresh: rest("POST", "/catalogue/refresh", "Read a catalogue's source again")
    .input(inSource)
    .output(nothing)
    .mutation(async ({ ctx, input }) => {
      await (await catalogueOf(ctx, input.source)).refresh();
      return {};
    }),

  tables: rest("GET", "/catalogue/tables", "List the tables")
    .input(inSource)
    .output(z.array(listedTable))
    .query(async ({ ctx, input }) => {
      const { catalogue, holdings } = await open(ctx, input.source);
      const notes = new Map(catalogue.notes.filter(({ column }) => column === null).map((note) => [note.table, note]));
      const joins = new Map<string, number>();
      for (const { table, referenced_table } of catalogue.standingJoins) {
        for (const end of new Set([table, referenced_table])) joins.set(end, (joins.get(end) ?? 0) + 1);
      }
      return holdings.kinship.tables.map(({ table, rows, columns, comment }) => ({
        table,
        rows,
        columns: columns.length,
        joins: joins.get(table) ?? 0,
        description: notes.get(table)?.description || (comment ?? ""),
        tags: notes.get(table)?.tags ?? [],
      }));
    }),

  search: rest("GET", "/catalogue/search", "Search names, notes and values")
    .input(
      inSource.extend({
        query: z.string().max(500),
        rankBy,
        side: z.enum(SEARCH_SIDES).optional().meta({ description: "Gives this ranking alone." }),
        depth: z.enum(["index", "all"]).default("index").meta({ description: "`all` also scans the large columns." }),
        limit: wholeNumber.min(1).max(100_000).default(100),
      }),
    )
    .output(
      hits.extend({
        bySide: z.object({ all: z.int(), name: z.int(), value: z.int() }),
        unscanned: z.int().meta({ description: "How many large columns a depth of `all` would scan." }),
      }),
    )
    .query(async ({ ctx, input: { source, side, limit, depth, ...search }, signal }) => {
      const { catalogue, holdings } = await open(ctx, source);
      const { hits, unscanned } = await holdings.search(
        { ...searchOptions.parse({}), ...search, thorough: depth === "all" },
        catalogue.notes,
        signal,
      );
      const [name, value] = [rankedOn(hits, "name"), rankedOn(hits, "value")];
      const listed = side ? { name, value }[side] : hits;
      const bySide = { all: hits.length, name: name.length, value: value.length };
      return { total: listed.length, hits: listed.slice(0, limit).map(explained), bySide, unscanned };
    }),

  table: rest("GET", "/catalogue/table", "Get a table's profile, notes and joins")
    .input(atTable)
    .output(tableEntry)
    .query(async ({ ctx, input: { source, table } }) => {
      const { catalogue, holdings } = await open(ctx, source);
      return {
        profile: tableIn(holdings, table),
        result: holdings.result,
        origin: holdings.origins.get(table) ?? null,
        notes: catalogue.notes
          .filter((note) => note.table === table)
          .map((note) => ({ ...note, editedAt: note.editedAt.toISOString() })),
        joins: catalogue.joins.filter(({ subject }) => subject.table === table || subject.referencedTable === table),
      };
    }),

  similar: rest("GET", "/catalogue/similar", "List the tables that one can be joined to or stacked on")
    .input(atTable.extend({ rankBy, side: z.enum(SIMILAR_SIDES).optional(), limit: pageSize }))
    .output(hits)
    .query(async ({ ctx, input: { source, table, side, ...input } }) => {
      const { catalogue, holdings } = await open(ctx, source);
      const joins = side === "union" ? [] : catalogue.standingJoins;
      const finds = similarTables(tableIn(holdings, table), holdings.kinship, joins, side !== "join");
      return {
        total: finds.length,
        hits: rankHits(finds, SIMILAR_SIDES, input.rankBy).slice(0, input.limit).map(explained),
      };
    }),

  annotate: rest("PUT", "/catalogue/notes", "Set the description or the tags of a table or a column")
    .input(
      atTable.extend({
        column: z.string().nullable().default(null),
        description: z.string().trim().max(10_000).optional(),
        tags: z.array(z.string().trim().min(1).max(60)).max(50).optional(),
      }),
    )
    .output(nothing)
    .mutation(async ({ ctx, input: { source, tags, ...note } }) => {
      const { catalogue, holdings } = await open(ctx, source);
      const { columns } = tableIn(holdings, note.table);
      if (note.column !== null)
        found(
          columns.find(({ column }) => column === note.column),
          "column",
        );
      await catalogue.annotate({ ...note, tags: tags && [...new Set(tags)], editedBy: ctx.person });
      return {};
    }),

  joins: rest("GET", "/catalogue/joins", "List the joins, with the possible and the rejected")
    .input(inSource)
    .output(z.array(link))
    .query(async ({ ctx, input }) => {
      const { joins } = (await open(ctx, input.source)).catalogue;
      return joins.map(({ id, kind, subject, evidence: { score }, verdict }) => ({
        id,
        kind,
        ...subject,
        score,
        verdict,
      }));
    }),

  decide: rest("PUT", "/catalogue/joins/{id}", "Confirm or reject a join; null takes that back")
    .input(inSource.extend({ id, verdict: z.enum(VERDICTS).nullable() }))
    .output(nothing)
    .mutation(async ({ ctx, input }) => {
      await (await open(ctx, input.source)).catalogue.decide(input.id, input.verdict, ctx.person);
      return {};
    }),

  paths: rest("GET", "/catalogue/paths", "List the best paths of joins between two tables")
    .input(
      inSource.extend({
        from: tableName,
        to: tableName,
        mostJoins: wholeNumber.min(1).max(6).default(3),
        follow: z.enum(["foreign-keys", "all"]).default("foreign-keys").meta({ description: "`all` adds overlaps." }),
        limit: wholeNumber.min(1).max(200).default(20),
      }),
    )
    .output(foundPaths)
    .query(async ({ ctx, input: { source, follow, limit, ...wanted }, signal }) => {
      const { catalogue, holdings } = await open(ctx, source);
      for (const end of [wanted.from, wanted.to]) tableIn(holdings, end);
      const joins = catalogue.standingJoins.filter(({ kind }) => follow === "all" || kind === "foreign-key");
      return pathsBetween(ctx.store, holdings, joins, { ...wanted, mostPaths: limit }, signal);
    }),

  addToCanvas: rest("POST", "/catalogue/canvas", "Add tables, or a path of joins, to a project or to a new one")
    .input(
      inSource.extend({
        projectId: id.optional(),
        tables: z.array(tableName).min(1).max(MOST_ADDED),
        joins: z.array(id).default([]).meta({ description: "For a path: the join from each table to the next." }),
      }),
    )
    .output(z.object({ projectId: id }))
    .mutation(async ({ ctx, input }) => {
      const { catalogue, holdings } = await open(ctx, input.source);
      const tables = [...new Set(input.tables)].map((name) => tableIn(holdings, name));
      const joins = input.joins.map((wanted) =>
        found(
          catalogue.standingJoins.find((join) => join.id === wanted),
          "join",
        ),
      );
      const name = input.tables.join(joins.length > 0 ? " → " : ", ");
      return {
        projectId: await addNodes(ctx, nodesFor(catalogue.source, holdings, tables, joins), { ...input, name }),
      };
    }),
});
