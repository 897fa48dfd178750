import { kindOf } from "@/core/column-kind";
import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import { isEmpty } from "@/engine/rows";
import type { Workbench } from "@/engine/runner";
import { ident, sql } from "@/engine/sql";
import { countryOf } from "./countries";
import { detectKind, isAboutElsewhere } from "./detect";
import type { Kind } from "./report";
import type { ContactSettings } from "./spec";

export interface ContactColumn {
  readonly column: string;
  readonly holds: Kind;
}

/** Where national phone numbers get their country from. */
export interface Countries {
  readonly column: string | undefined;
  readonly fallback: string | undefined;
}

const SAMPLE = 200;

export async function findColumns({ db, tables }: Workbench, table: Table): Promise<ContactColumn[]> {
  const found: ContactColumn[] = [];
  for (const { name, type } of table.columns) {
    const isText = kindOf(type) === "text";
    if (name === table.key || !(isText || kindOf(type) === "number")) continue;
    const sample = await db.rows<{ value: string }>(sql`
      select value from (select distinct ${ident(name)}::varchar as value from ${tables.from(table)})
      where not ${isEmpty(sql`value`)} order by hash(value), value limit ${SAMPLE}`);
    const holds = detectKind(
      name,
      sample.map(({ value }) => value),
      isText,
    );
    if (holds) found.push({ column: name, holds });
  }
  return found;
}

export function countriesOf({ country, countryColumn }: ContactSettings, columns: readonly ContactColumn[]): Countries {
  const fallback = country === undefined ? undefined : countryOf(country);
  if (country !== undefined && !fallback)
    throw new UserError(`"${country}" is not a known country. Give a name or a code, such as France or FR.`);
  const ofRows = columns.filter(({ column, holds }) => holds === "country" && !isAboutElsewhere(column));
  return { column: countryColumn ?? (ofRows.length === 1 ? ofRows[0]?.column : undefined), fallback };
}
