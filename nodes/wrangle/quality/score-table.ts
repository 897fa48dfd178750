import type { Table } from "@/core/table";
import { literalRows } from "@/engine/literal-rows";
import type { Tables } from "@/engine/tables";
import { OVERALL, type Quality, SCORE_COLUMNS } from "./report";

/** A row for each criterion, and a last one for all together. */
export function writeScores(tables: Tables, { criteria, score }: Quality, name: string): Promise<Table> {
  const rows = [...criteria, { name: OVERALL, weight: 1, score }].map((row) => ({ ...row, criterion: row.name }));
  return tables.write(literalRows(SCORE_COLUMNS, rows), { name });
}
