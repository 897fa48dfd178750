import { UserError } from "@/core/errors";
import { columnNames, type Table } from "@/core/table";
import { quotedList } from "@/core/words";
import type { Workbench } from "@/engine/runner";
import { sql } from "@/engine/sql";

/** A row, or one value of a column, that a person has called right or wrong. It holds wherever these values appear. */
export type Mark = {
  readonly on: "row" | "value";
  readonly cells: readonly { readonly column: string; readonly value: string | null }[];
  readonly right: boolean;
};

/** Marks as a table, a row for each cell. */
export const MARK_COLUMNS = [
  { name: "mark", type: "INTEGER" },
  { name: "on", type: "VARCHAR" },
  { name: "column", type: "VARCHAR" },
  { name: "value", type: "VARCHAR" },
  { name: "right", type: "BOOLEAN" },
] as const;

export async function readMarks({ db, tables }: Workbench, table: Table | undefined): Promise<Mark[]> {
  if (!table) return [];
  const lacking = MARK_COLUMNS.map(({ name }) => name).filter((name) => !columnNames(table).includes(name));
  if (lacking.length > 0) {
    throw new UserError(`The feedback lacks ${quotedList(lacking)}. Connect the feedback of "Select mappings".`);
  }
  return db.rows<Mark>(sql`
    select "on", "right"::boolean as "right", list({'column': "column", 'value': value::varchar}) as cells
    from ${tables.from(table)} group by mark, "on", "right"`);
}
