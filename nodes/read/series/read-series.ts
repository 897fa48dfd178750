import { compareColumns, describeDrift } from "@/core/drift";
import { UserError } from "@/core/errors";
import { columnNames } from "@/core/table";
import { count } from "@/core/words";
import { definePart, type RunContext } from "@/engine/runner";
import type { SourceFile } from "@/engine/source-files";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { cell, type Extract } from "../extract";
import { checkUnchanged, naming } from "../faults";
import { makeTable, type Read } from "../make-table";
import { readOneTable } from "../read-tables";
import type { ReadOptions, SeriesMode } from "../settings";
import { byDate } from "./file-dates";

export interface Series {
  readonly name: string;
  readonly mode: SeriesMode;
  readonly key?: string;
  readonly dateColumn?: string;
  readonly files: readonly SourceFile[];
  optionsFor(file: string): ReadOptions;
}

/** The table of a series, and the rejects of each file that was read. */
export type SeriesRead = Pick<Read, "table" | "reading"> & { readonly members: readonly Read[] };

type Dated = SourceFile & { readonly date: string };
type Context = Omit<RunContext, "inputs" | "settings">;

export const seriesFile = definePart({
  name: "series-file",
  batchSize: 100,
  async run(
    { file, name, key, options }: { file: SourceFile; name: string; key?: string; options: ReadOptions },
    bench,
  ): Promise<Read> {
    const read = await readOneTable(file, { name, key }, options, bench);
    await checkUnchanged(file);
    return read;
  },
});

/** Makes one source of dated files. Each is read as text, and cached; the rows that count are then typed together. */
export async function readSeries(series: Series, context: Context): Promise<SeriesRead> {
  const { name, mode, key } = series;
  if (mode === "changes" && key === undefined) {
    throw new UserError(`"${name}" is a series of changes, so it needs a key column to tell which row replaces which.`);
  }
  const files = byDate(series.files, series.optionsFor(series.files[0]?.name ?? "").dateOrder);
  // Of snapshots only the latest counts. The one before it is read to compare columns.
  const needed = mode === "snapshots" ? files.slice(-2) : files;
  const tie = needed.findIndex((file, index) => file.date === needed[index + 1]?.date);
  if (tie >= 0 && mode !== "additions") {
    throw new UserError(
      `"${needed[tie]?.name}" and "${needed[tie + 1]?.name}" have the same date, so neither is the later. Remove one, or narrow the pattern.`,
    );
  }
  const reads = await context.parts(
    seriesFile,
    needed.map(({ date: _, ...file }, index) => {
      const { expect: _expect, columns, ...options } = series.optionsFor(file.name);
      const renames = columns?.flatMap(({ name, rename }) => (rename ? [{ name, rename }] : []));
      const counts = mode !== "snapshots" || index === needed.length - 1;
      return {
        file,
        name,
        key: counts ? key : undefined,
        options: { ...options, types: "text" as const, columns: renames },
      };
    }),
  );
  const members = mode === "snapshots" ? reads.slice(-1) : reads;
  const [latest, previous] = [reads.at(-1), reads.at(-2)];
  if (!latest) throw new UserError(`No file belongs to "${name}".`);

  const { file, sheets } = latest.reading;
  const options = series.optionsFor(file);
  const columns = options.columns
    ?.map(({ rename, ...setting }) => ({ ...setting, name: rename ?? setting.name }))
    .filter(({ type, dateOrder, decimal }) => type ?? dateOrder ?? decimal);
  const extract = await combined(series, members, needed.slice(-members.length), context);
  const { table, reading } = await naming(name, () =>
    makeTable(extract, { name, key, file, sheets }, { ...options, columns }, context),
  );
  const rowsOf = new Map(reads.map((read) => [read.reading.file, read.table.rows]));
  return {
    table,
    members,
    reading: {
      ...reading,
      rejected: members.reduce((sum, member) => sum + member.reading.rejected, 0),
      warnings: [...reading.warnings, ...driftWarnings(reads)],
      drift: reading.drift ?? (previous && compareColumns(previous.table.columns, latest.table.columns)),
      series: { mode, files: files.map(({ name: file, date }) => ({ file, date, rows: rowsOf.get(file) })) },
    },
  };
}

function driftWarnings(reads: readonly Read[]): string[] {
  return reads.flatMap(({ table, reading }, index) => {
    const before = reads[index - 1];
    const drift = before && describeDrift(compareColumns(before.table.columns, table.columns));
    return drift ? [`Against "${before.reading.file}", "${reading.file}" ${drift}.`] : [];
  });
}

/** The rows that count, oldest first, under the latest file's columns and then any that it has lost. */
async function combined(
  { mode, dateColumn }: Series,
  members: readonly Read[],
  files: readonly Dated[],
  { db, tables }: Context,
): Promise<Extract> {
  const newestFirst = members
    .toReversed()
    .flatMap(({ table, holds }) => table.columns.map(({ name }, index) => ({ name, holds: holds[index] ?? "text" })));
  const lower = newestFirst.map(({ name }) => name.toLowerCase());
  const columns = newestFirst.filter((_, index) => lower.indexOf(lower[index] ?? "") === index);
  const selects = members.map(({ table }, turn): Sql => {
    const has = new Set(columnNames(table).map((name) => name.toLowerCase()));
    const cells = columns.map(({ name }) => (has.has(name.toLowerCase()) ? ident(name) : sql`null::varchar`));
    if (dateColumn) cells.push(sql`${files[turn]?.date ?? ""}`);
    return sql`select ${joined(cells.map((value, index) => sql`${value} as ${cell(index)}`))},
      trim(_key) as record, ${turn} as turn from ${tables.from(table)}`;
  });
  await db.run(sql`create or replace temporary table series as ${selects[0] ?? null}`);
  for (const select of selects.slice(1)) await db.run(sql`insert into series ${select}`);
  if (mode === "changes") {
    await db.run(
      sql`delete from series where (record, turn) not in (select (record, max(turn)) from series group by record)`,
    );
  }
  const rowCount = await db.number(sql`select count(*) from series`);
  const replaced = members.reduce((sum, { table }) => sum + table.rows, 0) - rowCount;
  const latest = members.at(-1)?.reading;
  const said = (list: "notes" | "warnings"): string[] =>
    members.flatMap(({ reading }) => reading[list].map((sentence) => `${reading.file}: ${sentence}`));
  return {
    rows: sql`(select * exclude (record, turn) from series)`,
    rowCount,
    columns: [...columns, ...(dateColumn ? [{ name: dateColumn, holds: "text" as const }] : [])],
    detected: latest?.detected ?? { format: "delimited" },
    rawLines: latest?.rawLines ?? [],
    notes: [...said("notes"), ...(replaced > 0 ? [`Later files replace ${count(replaced, "row")}.`] : [])],
    warnings: said("warnings"),
  };
}
