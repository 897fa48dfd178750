import { count } from "@/core/words";
import { cachedParts } from "@/engine/execute/parts";
import { profileTables } from "@/nodes/discover/profile/profile-tables";
import { type ColumnSummary, MEANINGS, summaryOf, type TableSummary } from "@/nodes/discover/profile/report";
import { PROFILE, TABLES } from "@/server/catalogue/sources";
import { printable, textTable } from "../text-table";
import { type CatalogueOptions, runCatalogue, tableNamed } from "./run";

const EXAMPLES = 3;
const LONGEST_VALUE = 24;

export function profileCommand(path: string, options: CatalogueOptions & { table?: string }): Promise<number> {
  return runCatalogue(path, PROFILE, options, async (findings) => {
    const all = await findings.tables(TABLES);
    const wanted =
      options.table &&
      tableNamed(
        options.table,
        all.map(({ name }) => name),
      );
    const cache = { parts: cachedParts(findings.books.store) };
    const tables: TableSummary[] = [];
    for (const table of all.filter(({ name }) => name === (wanted || name))) {
      tables.push(...(await profileTables(cache, [table])).map(summaryOf));
    }
    console.log(options.json ? JSON.stringify({ tables }) : tables.map(describeTable).join("\n\n"));
  });
}

function describeTable({ table, rows, columns, keys }: TableSummary): string {
  const key = keys[0] ? `, key ${keys[0].join(" + ")}` : "";
  const lines = columns.map((column) => [
    column.column,
    column.type.toLowerCase(),
    column.meaning && MEANINGS[column.meaning],
    column.nulls + column.empty,
    column.distinct,
    describeValues(column),
  ]);
  const listing = textTable(["Column", "Type", "Meaning", "Blank", "Distinct", "Values"], lines);
  const heading = printable(`${table}: ${count(rows, "row")}, ${count(columns.length, "column")}${key}`);
  return `${heading}\n${listing.replace(/^/gm, "  ")}`;
}

function describeValues({ bins, least, greatest, commonest }: ColumnSummary): string {
  if (bins.length > 0) return `${least} to ${greatest}`;
  const short = (value: string): string =>
    value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE - 1)}…` : value;
  return commonest
    .slice(0, EXAMPLES)
    .map(({ value, rows }) => (rows > 1 ? `${short(value)} (${rows.toLocaleString("en-US")})` : short(value)))
    .join(", ");
}
