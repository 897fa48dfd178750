import type { Column } from "@/core/table";
import { count } from "@/core/words";
import type { RunContext } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { keyFrom } from "@/engine/tables";
import { asText } from "../column-types";
import { reputations } from "./reputation";
import type { ColumnRule, GoldenSettings } from "./settings";
import { fusedColumns, type goldenRecord } from "./spec";

export type GoldenContext = RunContext<typeof goldenRecord.inputs, GoldenSettings>;

/** A column that is merged, and its names in the working tables. */
export interface Field extends Column {
  readonly index: number;
  readonly rule: ColumnRule;
  /** Its value in `records`. */
  readonly value: Sql;
  readonly text: Sql;
  /** A table with a row for each of `records`, in the same order: what became of the record's value. */
  readonly verdicts: Sql;
}

export interface Stage {
  readonly fields: readonly Field[];
  /** By the number that `records.s` gives them. */
  readonly sources: readonly string[];
  readonly reputation: Float64Array;
}

/**
 * Makes the working table `records`, sorted by entity. Records are numbered `r`, their entities `e` and their sources
 * `s`. A record with no entity is an entity of its own.
 */
export async function stageRecords({ db, tables, inputs, settings, warn }: GoldenContext): Promise<Stage> {
  const fields = fusedColumns(inputs.records.columns, settings).map((column, index): Field => {
    const value = ident(`c${index}`);
    const rule = settings.rules.find((given) => given.column === column.name) ?? {
      take: "trusted",
      column: column.name,
    };
    return { ...column, index, rule, value, text: asText(value, column.type), verdicts: ident(`verdicts${index}`) };
  });
  const renamed = sql`(
    select ${ident(settings.entity)} as entity, coalesce(${ident(settings.source)}::varchar, '') as source, _source, _key,
      ${joined(
        fields.map(({ name, value }) => sql`${ident(name)} as ${value},`),
        " ",
      )}
    from ${tables.from(inputs.records)})`;
  await db.run(sql`
    create table sources as
    select source, (row_number() over (order by source) - 1)::int as s from (select distinct source from ${renamed});

    create table records as
    select * exclude (starts), sum(starts::int) over (rows unbounded preceding)::int as e
    from (
      select *, (row_number() over ())::int as r, coalesce(entity <> lag(entity) over (), true) as starts
      from (
        select *, ${keyFrom([sql`_source`, sql`_key`])} as record_key
        from ${renamed} join sources using (source) order by entity, _source, _key
      )
    )`);
  const strays = await db.number(sql`select count(*) from records where entity is null`);
  if (strays > 0) warn(`"${settings.entity}" is empty in ${count(strays, "record")}. Each stays a row of its own.`);
  const sources = await db.rows<{ source: string }>(sql`select source from sources order by s`);
  return {
    fields,
    sources: sources.map(({ source }) => source),
    reputation: await reputations(db, fields, sources.length),
  };
}
