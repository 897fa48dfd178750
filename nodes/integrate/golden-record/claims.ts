import type { Database } from "@/engine/database";
import { type Sql, sql } from "@/engine/sql";
import { TEXT } from "../column-types";
import { STANDING, standingOf } from "../placeholders";
import { alwaysWins } from "./preference";
import type { Field } from "./stage";

/**
 * The values on offer in one column's contested cells, as parallel arrays. A cell's claims are adjacent, and among
 * them so are equal texts.
 */
export interface Claims {
  /** Where each cell's claims start, and finally their number. */
  readonly cellStarts: readonly number[];
  readonly record: Int32Array;
  readonly source: Int32Array;
  /** How the column's rule ranks the claim within its cell, from 1. */
  readonly rank: Int32Array;
  /** How many records of the whole table have the same text. */
  readonly frequency: Int32Array;
  readonly text: readonly string[];
  /** By cell: the value that a person gave. */
  readonly verified: ReadonlyMap<number, string>;
  /** By source: its claims in the cells where several sources all agree. */
  readonly agreed: Float64Array;
  /** By source: how many values it has in the whole column. */
  readonly offered: Float64Array;
}

/** The leading claims of a cell, one for each value. */
export function valuesOf(leader: Int32Array, start: number, end: number): number[] {
  const values: number[] = [];
  for (let claim = start; claim < end; claim++) if (leader[claim] === claim) values.push(claim);
  return values;
}

/** By source: how many of its claims can be set against another's. */
export function comparedBySource({ agreed, source }: Claims): Float64Array {
  const compared = Float64Array.from(agreed);
  for (const by of source) compared[by] = (compared[by] ?? 0) + 1;
  return compared;
}

export function forEachCell({ cellStarts }: Claims, visit: (start: number, end: number, cell: number) => void): void {
  for (let cell = 0; cell + 1 < cellStarts.length; cell++)
    visit(cellStarts[cell] ?? 0, cellStarts[cell + 1] ?? 0, cell);
}

/** Makes `offers`, a row for each record, and `cells`, a row for each entity. Only contested cells leave the database. */
export async function surveyCells(db: Database, field: Field): Promise<void> {
  const standing =
    field.type === TEXT
      ? standingOf(field.value)
      : sql`if(${field.value} is null, ${STANDING.blank}, ${STANDING.real})`;
  const isReal = sql`filter (standing = ${STANDING.real})`;
  await db.run(sql`
    create or replace table offers as
    select r, e, s, hash(${field.value}) as h,
      if(${field.value} is not null and ${alwaysWins(field)}, ${STANDING.real}, ${standing})::utinyint as standing
    from records;

    create or replace table cells as
    select e, min(standing) as best, arg_min(r, (standing::bigint << 32) + r) as first, count(*) ${isReal}::int as offers,
      coalesce(min(h) ${isReal} <> max(h) ${isReal}, false) as contested, min(s) ${isReal} <> max(s) ${isReal} as corroborated
    from offers group by e`);
}

export async function loadClaims(db: Database, field: Field, sources: number, preference?: Sql): Promise<Claims> {
  const pins = sql`(select e, pinned from pins where field = ${field.index} and pinned is not null)`;
  await db.run(sql`
    create or replace table contested as
    select r, h, pinned from offers join cells using (e) left join ${pins} using (e)
    where standing = ${STANDING.real} and (contested or pinned is not null)`);
  const size = await db.number(sql`select count(*) from contested`);
  const [record, source, rank, frequency] = [
    new Int32Array(size),
    new Int32Array(size),
    new Int32Array(size),
    new Int32Array(size),
  ];
  const cellStarts: number[] = [];
  const text: string[] = [];
  const verified = new Map<number, string>();

  const ranking = preference ? sql`dense_rank() over (partition by e order by ${preference})` : sql`1`;
  const result = await db.connection.stream(
    sql`
    select e, r, s, ${ranking}::int, frequency, ${field.text} as text, pinned
    from records join contested using (r)
    join (select h, count(*)::int as frequency from offers semi join contested using (h) group by h) using (h)
    order by e, text, r`.text,
  );
  let entity: unknown;
  for await (const chunk of result) {
    const [entities = [], ...columns] = chunk.getColumns();
    for (const [index, array] of [record, source, rank, frequency].entries())
      array.set(columns[index] as number[], text.length);
    const [texts = [], pinned = []] = columns.slice(4) as (string | null)[][];
    for (const [row, next] of entities.entries()) {
      if (next !== entity) cellStarts.push(text.length);
      entity = next;
      text.push(texts[row] ?? "");
      if (typeof pinned[row] === "string") verified.set(cellStarts.length - 1, pinned[row]);
    }
  }
  cellStarts.push(size);

  return { cellStarts, record, source, rank, frequency, text, verified, ...(await tallySources(db, sources)) };
}

async function tallySources(db: Database, sources: number): Promise<Pick<Claims, "agreed" | "offered">> {
  const isReal = sql`standing = ${STANDING.real}`;
  const rows = await db.rows<{ s: number; agreed: number; offered: number }>(sql`
    select s, count(*) filter (${isReal} and corroborated and contested.r is null)::int as agreed,
      count(*) filter (${isReal})::int as offered
    from offers join cells using (e) left join contested on contested.r = offers.r group by s`);
  const tallies = {
    agreed: new Float64Array(sources),
    offered: new Float64Array(sources),
  };
  for (const { s, agreed, offered } of rows) {
    tallies.agreed[s] = agreed;
    tallies.offered[s] = offered;
  }
  return tallies;
}
