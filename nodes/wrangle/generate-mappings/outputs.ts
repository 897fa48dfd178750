import { columnNames, type Table } from "@/core/table";
import { literalRows } from "@/engine/literal-rows";
import type { RunContext } from "@/engine/runner";
import { ident, joined, sql } from "@/engine/sql";
import { like } from "@/engine/tables";
import { TEXT } from "../../integrate/column-types";
import { inTargetTypes } from "../target-types";
import type { MappingSummary } from "./report";
import type { generateMappings } from "./spec";

type Context = RunContext<typeof generateMappings.inputs>;

/** A candidate has its record's origin. In an alternative mapping, which gives the record again, its source says so. */
export async function writeCandidates(
  { id, db, tables, inputs: { sources, target } }: Context,
  ranked: readonly (MappingSummary & { number: number })[],
): Promise<{ candidates: Table; lineage: Table }> {
  const shape = { number: "INTEGER", rank: "INTEGER", name: TEXT, isAlternative: "BOOLEAN" };
  const mappings = literalRows(
    Object.entries(shape).map(([name, type]) => ({ name, type })),
    ranked.map(({ number, name, isAlternative }, rank) => ({ number, rank, name, isAlternative })),
  );
  const tableNames = sql`from_json(${JSON.stringify(sources.map(({ name }) => name))}, '["varchar"]')`;
  await db.run(sql`
    create temporary table records as select id, (${tableNames})[place + 1] as "table", _source as source, _key as key from staged;
    create temporary table candidates as
    with owned as (select *, rowid as candidate, list_any_value(_rows) as owner from mapped),
    borrowed as (
      select candidate, list_sort(list({"column": "column", "table": "table", source: source, key: key})) as borrowed
      from (
        select candidate, owner, unnest([${joined(columnNames(target))}]) as "column", _rows[unnest(_givers) + 1] as id
        from owned
      ) join records using (id) where id <> owner group by candidate
    )
    select cells, name as mapping, "table", source, key, borrowed, rank,
      source || if("isAlternative", ' via ' || name, '') as _source,
      row_number() over (partition by _source, key order by rank, "table") as turn,
      key || if(turn > 1, '-' || turn, '') as _key
    from owned join (${mappings}) using (number) join records on records.id = owner left join borrowed using (candidate)
    order by rank, _source, _key`);
  const texts = target.columns.map(({ name }, index) => sql`cells[${index + 1}] as ${ident(name)}`);
  const rows = sql`(select ${joined(texts)}, _source, _key from candidates)`;
  const asText = target.columns.map(({ name }) => ({ name, type: TEXT }));
  const { select } = await inTargetTypes(db, rows, asText, target.columns);
  return {
    candidates: await tables.write(sql`select ${select}, _source, _key from ${rows}`, { name: id }),
    lineage: await tables.write(sql`select mapping, "table", source, key, borrowed, _source, _key from candidates`, {
      name: `${id}_lineage`,
    }),
  };
}

/** Of each source that has any, the rows that no mapping took up. */
export async function writeUnmatched({ db, tables, inputs: { sources } }: Context): Promise<Table[]> {
  await db.run(sql`
    create table unmatched as
    select place, _source, _key from staged anti join (select unnest(_rows) as id from mapped) using (id)`);
  const counts = await db.rows<{ place: number; size: number }>(
    sql`select place, count(*)::int as size from unmatched group by place order by place`,
  );
  return tables.sideBySide(counts, async (own, { place, size }) => {
    const table = sources[place] as Table;
    if (size === table.rows) return table;
    const isUnmatched = sql`(_source, _key) in (select _source, _key from unmatched where place = ${place})`;
    const options = { ...like(table), known: table.columns, sort: true };
    return own.write(sql`from ${own.from(table)} where ${isUnmatched}`, options);
  });
}
