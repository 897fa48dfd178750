import { count } from "@/core/words";
import type { Join } from "@/nodes/discover/find-joins/report";
import { JOINS, TABLES } from "@/server/catalogue/sources";
import { textTable } from "../text-table";
import { type CatalogueOptions, runCatalogue, tableNamed } from "./run";

export function joinsCommand(
  path: string,
  options: CatalogueOptions & { table?: string; kind?: Join["kind"] },
): Promise<number> {
  return runCatalogue(path, JOINS, options, async (findings) => {
    const names = (await findings.tables(TABLES)).map(({ name }) => name);
    const wanted = options.table && tableNamed(options.table, names);
    const joins = (await findings.rows<Join>(JOINS))
      .filter(({ kind }) => kind === (options.kind ?? kind))
      .filter(({ table, referenced_table }) => !wanted || table === wanted || referenced_table === wanted)
      .sort((a, b) => a.kind.localeCompare(b.kind));
    if (options.json) return console.log(JSON.stringify({ joins }));
    if (joins.length > 0) console.log(textTable(["From", "To", "Kind", "Score", "Why"], joins.map(cellsOf)));
    console.error(`Found ${count(joins.length, "join")} among ${count(names.length, "table")}.`);
  });
}

function cellsOf(join: Join): string[] {
  return [
    `${join.table}.${[join.column, ...join.other_columns].join("+")}`,
    `${join.referenced_table}.${[join.referenced_column, ...join.other_referenced_columns].join("+")}`,
    join.kind,
    join.score.toFixed(2),
    join.reason,
  ];
}
