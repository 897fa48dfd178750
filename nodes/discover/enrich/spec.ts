import { namingProblems } from "@/core/column-problems";
import { defineNode } from "@/core/node";
import type { Problem } from "@/core/problem";
import { columnNames, type TableShape } from "@/core/table";
import { enrichSettings, outputName, type Wanted } from "./settings";

export const PROVENANCE_COLUMNS = [
  "row",
  "column",
  "value",
  "table",
  "table_column",
  "source",
  "key",
  "how",
  "route",
].map((name) => ({ name, type: "VARCHAR" }));

export const enrichNode = defineNode({
  type: "enrich",
  title: "Enrich",
  family: "discover",
  summary:
    "Follows join paths to gather the columns that you want into one table, and says where every cell came from.",
  details:
    "It takes the outer union of the chosen paths, and merges the rows that complete each other. Given `joins`, it " +
    "also fills gaps from tables beside the paths, where nothing conflicts. No starting row is lost. See " +
    "[Enrichment](enrichment.md).",
  version: 1,
  inputs: {
    tables: { kind: "tables", description: "The tables on the paths, and any others that may fill gaps." },
    paths: { kind: "table", description: "Paths, as `join-paths` gives them. The chosen ones are followed." },
    joins: { kind: "table", optional: true, description: "Joins, by which other tables can fill gaps." },
  },
  outputs: {
    table: { kind: "table", description: "The wanted columns." },
    provenance: { kind: "table", description: "A row for each filled cell: its table, record and route." },
    dropped: { kind: "table", description: "The rows that the filter set aside." },
  },
  settings: enrichSettings,
  columns({ tables }, { columns: wanted }) {
    if (wanted.length === 0) return { outputs: { provenance: PROVENANCE_COLUMNS } };
    const columns = [...new Set(wanted.map(outputName))].map((name) => ({ name }));
    return {
      outputs: { table: columns, provenance: PROVENANCE_COLUMNS, dropped: columns },
      problems: [
        ...namingProblems(columns, ["columns"]),
        ...wanted.flatMap((entry, index) => lacks(entry, index, tables)),
      ],
    };
  },
});

function lacks({ table: name, column }: Wanted, index: number, tables: readonly TableShape[]): Problem[] {
  if (name === undefined) return [];
  const table = tables.find((candidate) => candidate.name === name);
  if (!table) return [{ setting: ["columns", index, "table"], message: `There is no table "${name}".` }];
  if (columnNames(table).includes(column)) return [];
  return [{ setting: ["columns", index, "column"], message: `There is no column "${column}" in "${name}".` }];
}
