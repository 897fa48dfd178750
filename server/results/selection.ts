import { kindOf } from "@/core/column-kind";
import { UserError } from "@/core/errors";
import { type Column, isOrigin, type Table } from "@/core/table";
import { type Filter, isMeasured, type TableView, takesValue } from "@/core/table-view";
import { cellText, exportedColumns } from "@/engine/formats/export";
import type { Session } from "@/engine/session";
import { ident, idents, joined, raw, type Sql, sql } from "@/engine/sql";

/** A column under a name made from its place, so that no user's name can hide `position` or `file_row_number`. */
export type PlacedColumn = Column & { readonly title: string };

/** The table's columns, then `_source` and `_key`. */
export function placedColumns(table: Table): PlacedColumn[] {
  return exportedColumns(table, { withOrigin: true }).map(({ name, type }, place) => ({
    name: `c${place}`,
    type,
    title: name,
  }));
}

export function placedColumn(columns: readonly PlacedColumn[], title: string): PlacedColumn {
  const column = columns.find((candidate) => candidate.title === title);
  if (!column) throw new UserError(`There is no column "${title}".`);
  return column;
}

/** A relation of the placed columns and each row's stored `position`. */
export function placedRows({ tables }: Session, table: Table): Sql {
  const names = idents(placedColumns(table).map(({ name }) => name));
  return sql`(select *, file_row_number as position from ${tables.from(table)} as stored(${names}))`;
}

/** The placed rows that pass a view's search and filters, in stored order. */
export async function matchingRows(session: Session, table: Table, { search, filters }: TableView): Promise<Sql> {
  const columns = placedColumns(table);
  const conditions = [sql`true`];
  for (const filter of filters) conditions.push(await passes(session, placedColumn(columns, filter.column), filter));
  if (search !== "") {
    const hits = columns.filter(({ title }) => !isOrigin(title)).map((column) => contains(column, search));
    conditions.push(sql`(${joined([false, ...hits], " or ")})`);
  }
  return sql`(from ${placedRows(session, table)} where ${joined(conditions, " and ")})`;
}

/** Ties keep their stored order, so that pages never overlap. */
export function orderClause(table: Table, { sort }: TableView): Sql {
  if (!sort) return sql``;
  const { name, type } = placedColumn(placedColumns(table), sort.column);
  const value = type === "VARCHAR" ? sql`lower(${ident(name)})` : ident(name);
  return sql`order by ${value} ${sort.descending ? sql`desc` : sql`asc`} nulls last, position`;
}

function contains(column: Column, text: string): Sql {
  return sql`contains(lower(${cellText(column)}), lower(${text}))`;
}

async function passes(session: Session, column: PlacedColumn, { test, value }: Filter): Promise<Sql> {
  if (!takesValue(test)) return sql`${ident(column.name)} is ${test === "null" ? sql`null` : sql`not null`}`;
  if (test === "contains") return contains(column, value);
  const [cell, bound] = isMeasured(column.type)
    ? await typedOperands(session, column, value)
    : [cellText(column), value];
  const operators = { is: "=", "is-not": "is distinct from", "at-least": ">=", "at-most": "<=", below: "<" };
  return sql`${cell} ${raw(operators[test as keyof typeof operators])} ${bound}`;
}

/** Compares in the column's own type, which is exact, unless the value does not fit it: 1.5 is not the integer 2. */
async function typedOperands({ db }: Session, { name, type, title }: PlacedColumn, value: string): Promise<[Sql, Sql]> {
  const isNumber = kindOf(type) === "number";
  const wide = isNumber ? sql`double` : sql`timestamptz`;
  const [own, widened] = [sql`try_cast(${value} as ${raw(type)})`, sql`try_cast(${value} as ${wide})`];
  const [reading] = await db.rows<{ valid: boolean; fits: boolean | null }>(
    sql`select ${widened} is not null as valid, ${own}::${wide} = ${widened} as fits`,
  );
  if (!reading?.valid) {
    const expected = isNumber ? "a number, such as 12.5" : "a date, such as 2024-03-31";
    throw new UserError(`To filter "${title}", give ${expected}, not "${value}".`);
  }
  return reading.fits || type === "FLOAT" ? [ident(name), own] : [sql`${ident(name)}::${wide}`, widened];
}
