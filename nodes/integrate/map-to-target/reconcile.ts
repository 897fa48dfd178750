import type { Table } from "@/core/table";
import { ident, sql } from "@/engine/sql";
import { fits, isNumeric, isTemporal, TEXT } from "../column-types";
import type { Feed, MapContext } from "./feeds";

/** The first type that holds every value unchanged: the target's own, one of the sources', a wider one, or text. */
export async function reconcileType(
  context: MapContext,
  column: string,
  feeds: ReadonlyMap<Table, Feed>,
): Promise<string> {
  const wanted = await wantedType(context, column);
  if (wanted === TEXT) return TEXT;
  const offered = [...new Set([...feeds.values()].map(({ type }) => type))].filter((type) => type !== TEXT).sort();
  const wider = [...(offered.some(isNumeric) ? ["DOUBLE"] : []), ...(offered.some(isTemporal) ? ["TIMESTAMP"] : [])];
  let obstacle: string | undefined;
  for (const type of new Set([...(wanted ? [wanted] : []), ...offered, ...wider])) {
    const misfit = await findMisfit(context, feeds, type);
    if (!misfit) return type;
    obstacle ??= misfit;
  }
  if (obstacle) context.warn(`"${column}" is kept as text, because ${obstacle}.`);
  return TEXT;
}

/** A target column with no examples has a type only by accident. */
async function wantedType({ db, tables, inputs: { target } }: MapContext, column: string): Promise<string | undefined> {
  const type = target?.columns.find(({ name }) => name === column)?.type;
  if (!target || type !== TEXT) return type;
  return (await db.number(sql`select count(${ident(column)}) from ${tables.from(target)}`)) > 0 ? TEXT : undefined;
}

async function findMisfit(
  { db, tables }: MapContext,
  feeds: ReadonlyMap<Table, Feed>,
  to: string,
): Promise<string | undefined> {
  for (const [table, { value, type }] of feeds) {
    if (type === to) continue;
    const [found] = await db.rows<{ example: string | null }>(sql`
      select min(${value}::varchar) as example from ${tables.from(table)} where not ${fits(value, type, to)}`);
    if (found && found.example !== null) return `"${found.example}" in "${table.name}" would not survive as ${to}`;
  }
  return undefined;
}
