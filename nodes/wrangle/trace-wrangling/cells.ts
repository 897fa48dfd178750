import { CHANGES_COLUMNS } from "@/core/changes";
import { columnNames, type Table } from "@/core/table";
import { literalRows } from "@/engine/literal-rows";
import type { RunContext } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { asText } from "../../integrate/column-types";
import type { traceWrangling } from "./spec";

export type TraceContext = RunContext<typeof traceWrangling.inputs>;

/** Follows each cell back: through its repair to a candidate, through the mapping to a record, and through its format. */
export function provenanceQuery({ tables, inputs }: TraceContext): Sql {
  const { table, lineage, matches, mappings, reformats, repairs } = inputs;
  const changes = (given: Table | undefined): Sql =>
    given ? tables.from(given) : sql`(${literalRows(CHANGES_COLUMNS, [])})`;
  const described = mappings
    ? sql`select mapping, description from ${tables.from(mappings)}`
    : sql`select '' as mapping, '' as description limit 0`;
  const values = table.columns.map(({ name, type }) => asText(ident(name), type));
  return sql`
    with chosen as (select _source, _key, [${joined(values)}] as cells, row_number() over () as place from ${tables.from(table)}),
    cells as (
      select place, source, key, "table", mapping, borrowed, lineage._source as candidate_source, lineage._key as candidate_key,
        unnest([${joined(columnNames(table))}]) as "column", unnest(cells) as value, generate_subscripts(cells, 1) as slot
      from chosen join ${tables.from(lineage)} as lineage on lineage.source = chosen._source and lineage.key = chosen._key
    ),
    lent as (select _source as candidate_source, _key as candidate_key, unnest(borrowed) as cell from ${tables.from(lineage)}),
    placed as (
      select cells.* exclude (borrowed), coalesce(cell."table", "table") as from_table,
        coalesce(cell.source, source) as from_source, coalesce(cell.key, key) as from_key
      from cells left join lent
        on lent.candidate_source = cells.candidate_source and lent.candidate_key = cells.candidate_key and cell."column" = cells."column"
    ),
    feeds as (
      select source as from_table, target_column as "column", min(source_column) as first,
        string_agg(source_column, ' + ' order by source_column) as from_column
      from ${tables.from(matches)} group by all
    )
    select placed.source, placed.key, placed."column", value, concat_ws(': ', mapping, description) as mapping,
      if(from_column is null, null, from_source) as from_source, if(from_column is null, null, from_key) as from_key, from_column,
      case when reformat.key is not null then reformat.before when repair.key is not null then repair.before else value end as original,
      reformat.reason as transformation, repair.reason as repair, placed.source as _source, placed.key || '/' || slot as _key
    from placed
    left join feeds using (from_table, "column")
    left join (${described}) using (mapping)
    left join ${changes(reformats)} as reformat on reformat.source = from_source and reformat.key = from_key and reformat."column" = first
    left join ${changes(repairs)} as repair
      on repair.source = candidate_source and repair.key = candidate_key and repair."column" = placed."column"
    order by place, slot`;
}
