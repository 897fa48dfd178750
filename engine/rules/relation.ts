import { UserError } from "@/core/errors";
import type { Column, Table } from "@/core/table";
import { quotedList } from "@/core/words";
import type { Session } from "../session";
import { ident, type Sql, sql } from "../sql";

/** Rows that have not been computed yet. */
export interface Relation {
  /** For a FROM clause. It gives the columns, then `_source` and `_key`. */
  readonly rows: Sql;
  readonly columns: readonly Column[];
}

export function relationOf({ tables }: Pick<Session, "tables">, table: Table): Relation {
  return { rows: tables.from(table), columns: table.columns };
}

/** A column by its name, in any letter case. */
export function columnIn({ columns }: Relation, name: string): Column {
  const found = columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
  if (found) return found;
  throw new UserError(
    `There is no column "${name}", only ${quotedList(
      columns.map((column) => column.name),
      12,
    )}.`,
  );
}

/** No column of a file has this name, as a reader trims them. */
export const PLACE = ident(" place");

/** The rows with their position as one more column, by which their order survives a join or a window. */
export function numbered({ rows }: Relation): Sql {
  return sql`(select *, row_number() over () as ${PLACE} from ${rows})`;
}
