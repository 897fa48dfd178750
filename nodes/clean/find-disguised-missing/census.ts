import { kindOf } from "@/core/column-kind";
import type { Column } from "@/core/table";
import type { Database } from "@/engine/database";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import type { Tally } from "./finding";
import { isOddSql } from "./words";

/** A column is one of numbers, or of dates, if this share of its ordinary cells are. */
const TYPED_SHARE = 0.9;
/** This many distinct values at each end of a scale are kept one by one, and those between in as many groups. */
const POINTS = 500;
const COMMONEST = 30;
const MOST_LISTED = 300;

const DATE_FORMATS = ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%d-%b-%Y", "%Y/%m/%d"];

/** A number, or a date in days from 1970, with its spellings. A group of several has none. */
export type Point = { readonly at: number; readonly count: number; readonly spellings: readonly Tally[] };

/** What is known of one column's values. */
export interface Census {
  readonly column: string;
  readonly kind: "number" | "date" | "text";
  readonly cells: number;
  readonly distinct: number;
  /** The commonest first. */
  readonly commonest: readonly Tally[];
  /** The values that look like a stand-in and, among numbers or dates, those that are neither. */
  readonly odd: readonly (Tally & { readonly isStray: boolean })[];
  /** How many distinct values are neither numbers nor dates, in a column of those. */
  readonly strays: number;
  /** The share of the distinct values that are two to five capitals. */
  readonly codeShare: number;
  /** In order. It is empty for text. */
  readonly scale: readonly Point[];
}

export async function takeCensus(db: Database, rows: Sql, { name, type }: Column): Promise<Census> {
  const [number, date] = readings(type);
  await db.run(sql`
    create or replace temporary table tallies as
    select value, count, ${number} as number, ${date} as date, ${isOddSql(sql`value`)} as odd
    from (select ${ident(name)}::varchar as value, count(*)::double as count from ${rows} where ${ident(name)} is not null group by 1)`);
  const [{ cells = 0, distinct = 0, ordinary = 0, numbers = 0, dates = 0, codeShare = 0 } = {}] = await db.rows<
    Record<string, number>
  >(sql`
    select coalesce(sum(count), 0) as cells, count(*)::double as "distinct",
      sum(count) filter (not odd or number is not null or date is not null) as ordinary,
      sum(count) filter (number is not null) as numbers, sum(count) filter (date is not null) as dates,
      avg(regexp_full_match(value, '[A-Z]{2,5}')::int) as codeShare
    from tallies`);
  const isMostly = (some: number): boolean => some > 0 && some >= TYPED_SHARE * ordinary;
  const kind = isMostly(numbers) ? "number" : isMostly(dates) ? "date" : "text";
  const isStray = kind === "text" ? sql`false` : sql`${ident(kind)} is null`;
  return {
    column: name,
    kind,
    cells,
    distinct,
    codeShare,
    commonest: await db.rows(sql`select value, count from tallies order by count desc, value limit ${COMMONEST}`),
    odd: await db.rows(sql`
      select value, count, ${isStray} as isStray from tallies where odd or ${isStray}
      order by count desc, value limit ${MOST_LISTED}`),
    strays: await db.number(sql`select count(*) from tallies where ${isStray} and not odd`),
    scale: kind === "text" ? [] : await scaleOf(db, ident(kind)),
  };
}

/** A value as a number and as a date, where it is one. */
function readings(type: string): [Sql, Sql] {
  const none = sql`null::double`;
  const number = sql`if(isfinite(try_cast(value as double)), try_cast(value as double), null)`;
  const moment = sql`coalesce(try_cast(value as timestamp), try_strptime(value, [${joined(DATE_FORMATS)}]))`;
  const date = sql`case when regexp_matches(value, '^[0-9]{1,4}[-/.][0-9A-Za-z]+[-/.]') then epoch(${moment}) / 86400 end`;
  const kind = kindOf(type);
  return [kind === "text" || kind === "number" ? number : none, kind === "text" || kind === "date" ? date : none];
}

function scaleOf(db: Database, at: Sql): Promise<Point[]> {
  return db.rows(sql`
    with ranked as (
      select ${at} as "at", value, count, dense_rank() over (order by ${at}) as rank from tallies where ${at} is not null
    ),
    placed as (select *, max(rank) over () as last from ranked)
    select "at", sum(count) as count, list({'value': value, 'count': count} order by value) as spellings
    from placed where rank <= ${POINTS} or rank > last - ${POINTS} group by "at"
    union all
    select median("at"), sum(count), [] from placed where rank > ${POINTS} and rank <= last - ${POINTS}
    group by (rank * ${POINTS}) // last
    order by 1`);
}
