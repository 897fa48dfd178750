import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { EXPORT_EXTENSIONS, EXPORT_FORMATS } from "@/core/export-formats";
import type { Table } from "@/core/table";
import { writeWorkbook } from "@/engine/formats/workbook";
import { writeTableFile } from "@/engine/formats/write-table-file";
import { literalRows } from "@/engine/literal-rows";
import { type Session, withDatabase } from "@/engine/session";
import { COMPARISONS } from "@/nodes/discover/find-joins/report";
import { MEANINGS } from "@/nodes/discover/profile/report";
import type { TableNote } from "@/prisma/notes";
import { attachment } from "../http";
import type { Studio } from "../studio";
import { type Catalogue, catalogueOf } from "./catalogue";
import type { Holdings } from "./holdings";
import { FOLDER } from "./sources";

const EXAMPLES = 3;
const LONGEST_VALUE = 100;

const wanted = z.object({ source: z.string().default(FOLDER.id), format: z.enum(EXPORT_EXTENSIONS).default("xlsx") });

type Cell = string | number | null | undefined;

/** A sheet's columns: by heading, the DuckDB type and the cell of an item. */
type Layout<Item> = Readonly<Record<string, readonly [type: string, cell: (item: Item) => Cell]>>;

/**
 * The data dictionary: a row for each column. A workbook also has sheets for the tables and the joins. It is written
 * as every other export is, so that it is as safe in a spreadsheet.
 */
export async function dictionary(studio: Studio, request: Request): Promise<Response> {
  const { source, format } = wanted.parse(Object.fromEntries(new URL(request.url).searchParams));
  const catalogue = await catalogueOf(studio, source);
  const holdings = await catalogue.held();
  const bytes = await withDatabase(studio.store, async (session) => {
    const file = join(session.scratch, "dictionary");
    const sheets = await sheetsOf(session, catalogue, holdings);
    if (format === "xlsx") await writeWorkbook(session, sheets, file);
    else await writeTableFile(session, sheets[1], format, file);
    return readFile(file);
  });
  const disposition = attachment(`data dictionary.${format}`);
  return new Response(bytes, {
    headers: { "Content-Type": EXPORT_FORMATS[format].mediaType, "Content-Disposition": disposition },
  });
}

async function sheetsOf(session: Session, catalogue: Catalogue, holdings: Holdings): Promise<[Table, Table, Table]> {
  const { tables } = holdings.kinship;
  const joins = catalogue.standingJoins;
  const notes = new Map(catalogue.notes.map((note) => [JSON.stringify([note.table, note.column]), note]));
  const noteOn = (table: string, column: string | null = null): TableNote | undefined =>
    notes.get(JSON.stringify([table, column]));
  const targets = new Map<string, string[]>();
  for (const join of joins.filter(({ kind }) => kind === "foreign-key")) {
    const referenced = [join.referenced_column, ...join.other_referenced_columns];
    for (const [place, column] of [join.column, ...join.other_columns].entries()) {
      const key = JSON.stringify([join.table, column]);
      targets.set(key, [...(targets.get(key) ?? []), `${join.referenced_table}.${referenced[place]}`]);
    }
  }
  const columns = tables.flatMap((owner) => owner.columns.map((column) => ({ ...column, owner, table: owner.table })));

  return [
    await sheet(session, "Tables", tables, {
      table: ["VARCHAR", ({ table }) => table],
      description: ["VARCHAR", ({ table, comment }) => noteOn(table)?.description || comment],
      tags: ["VARCHAR", ({ table }) => noteOn(table)?.tags.join(", ")],
      file: ["VARCHAR", ({ table }) => holdings.origins.get(table)?.file],
      rows: ["BIGINT", ({ rows }) => rows],
      columns: ["INTEGER", (table) => table.columns.length],
      key: ["VARCHAR", ({ keys }) => keys[0]?.join(", ")],
    }),
    await sheet(session, "Columns", columns, {
      table: ["VARCHAR", ({ table }) => table],
      column: ["VARCHAR", ({ column }) => column],
      description: ["VARCHAR", ({ table, column, comment }) => noteOn(table, column)?.description || comment],
      tags: ["VARCHAR", ({ table, column }) => noteOn(table, column)?.tags.join(", ")],
      type: ["VARCHAR", ({ type }) => type],
      meaning: ["VARCHAR", ({ meaning }) => meaning && MEANINGS[meaning]],
      key: ["VARCHAR", ({ owner, column }) => (owner.keys[0]?.includes(column) ? "yes" : null)],
      refers_to: ["VARCHAR", ({ table, column }) => targets.get(JSON.stringify([table, column]))?.join(", ")],
      rows: ["BIGINT", ({ rows }) => rows],
      blank: ["BIGINT", ({ nulls, empty }) => nulls + empty],
      distinct: ["BIGINT", ({ distinct }) => distinct],
      least: ["VARCHAR", ({ least }) => cut(least)],
      greatest: ["VARCHAR", ({ greatest }) => cut(greatest)],
      commonest: [
        "VARCHAR",
        ({ commonest }) =>
          commonest
            .slice(0, EXAMPLES)
            .map(({ value }) => cut(value))
            .join(" | "),
      ],
      table_description: ["VARCHAR", ({ table, owner }) => noteOn(table)?.description || owner.comment],
      table_tags: ["VARCHAR", ({ table }) => noteOn(table)?.tags.join(", ")],
    }),
    await sheet(session, "Joins", joins, {
      table: ["VARCHAR", ({ table }) => table],
      columns: ["VARCHAR", (join) => [join.column, ...join.other_columns].join(", ")],
      referenced_table: ["VARCHAR", (join) => join.referenced_table],
      referenced_columns: ["VARCHAR", (join) => [join.referenced_column, ...join.other_referenced_columns].join(", ")],
      kind: ["VARCHAR", ({ kind }) => kind],
      cardinality: ["VARCHAR", ({ cardinality }) => cardinality],
      compared: ["VARCHAR", ({ comparison }) => COMPARISONS[comparison]],
      score: ["DOUBLE", ({ score }) => score],
      basis: ["VARCHAR", ({ basis }) => basis],
      evidence: ["VARCHAR", ({ reason }) => reason],
    }),
  ];
}

function sheet<Item>({ tables }: Session, name: string, items: readonly Item[], layout: Layout<Item>): Promise<Table> {
  const fields = Object.entries(layout);
  const rows = items.map((item) => Object.fromEntries(fields.map(([heading, [, cell]]) => [heading, cell(item)])));
  const columns = fields.map(([heading, [type]]) => ({ name: heading, type }));
  return tables.write(literalRows(columns, rows), { name });
}

function cut(value: string | null): string | null {
  return value && value.length > LONGEST_VALUE ? `${[...value].slice(0, LONGEST_VALUE).join("")}…` : value;
}
