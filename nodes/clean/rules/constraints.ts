import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { ident, type Sql, sql } from "@/engine/sql";
import { STANDING, standingOf } from "../../integrate/placeholders";
import type { Field } from "./field";
import type { Constraint } from "./mine-formats";
import type { Origin } from "./report";
import { scaleOf } from "./settings";
import { fieldOf, readNumbers, type Sheet } from "./sheet";

/** A pattern or a range, and how the table's rows fare under it. Empty cells and placeholders are not judged. */
export interface CheckedConstraint {
  readonly rule: Constraint;
  readonly origin: Origin;
  readonly field: Field;
  readonly support: number;
  /** The sheet's rows that break it, in order. */
  readonly breaking: Int32Array;
}

/** Checked by DuckDB, whose regular expressions take linear time whatever a user writes. */
export async function checkConstraint(
  { db, tables }: Pick<Session, "db" | "tables">,
  table: Table,
  sheet: Sheet,
  rule: Constraint,
  origin: Origin,
): Promise<CheckedConstraint> {
  const field = fieldOf(sheet, rule.column);
  const applies = rule.whenColumn ? sql`${ident(rule.whenColumn)}::varchar = ${rule.whenValue ?? ""}` : sql`true`;
  const judged = sql`(
    from (select ${ident(rule.column)}::varchar as cell, _source, _key from ${tables.from(table)} where ${applies})
    where ${standingOf(sql`cell`)} = ${STANDING.real})`;
  const support = await db.number(sql`select count(*) from ${judged}`);
  const broken = sql`
    select "row" from ${judged} join origins using (_source, _key) where not coalesce(${keeps(rule)}, false) order by 1`;
  return { rule, origin, field, support, breaking: (await readNumbers(db, broken, support, Number)).slice() };
}

function keeps(rule: Constraint): Sql {
  if (rule.kind === "pattern") return sql`regexp_full_match(cell, ${rule.pattern})`;
  const type = scaleOf(rule.least ?? rule.most ?? "") === "date" ? sql`date` : sql`double`;
  const value = sql`try_cast(cell as ${type})`;
  const bound = (text: string | undefined): Sql => (text === undefined ? value : sql`${text}::${type}`);
  return sql`${value} between ${bound(rule.least)} and ${bound(rule.most)}`;
}
