import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import { quotedList } from "@/core/words";
import { literalRows } from "@/engine/literal-rows";
import type { RunContext } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { runUserSql } from "@/engine/user-sql";
import { RowLogic } from "../../rows/conditions/row-logic";
import type { ColumnMakeUp } from "./report";
import type { EnrichSettings } from "./settings";
import { type enrichNode, PROVENANCE_COLUMNS } from "./spec";
import { RECORD, type Stage } from "./stage";

export type Context = RunContext<typeof enrichNode.inputs, EnrichSettings>;

/** A working table's rows as they are stored. */
export function asStored({ id }: Context, { slots }: Stage, rows: Sql): Sql {
  const columns = slots.map(({ name, value }) => sql`${value} as ${ident(name)}`);
  return sql`select ${joined(columns)}, ${id} as _source, id as _key from ${rows} as working order by working.start, working.start_record, working.id`;
}

/** Parts a working table by the filter. */
export async function filtered(
  context: Context,
  stage: Stage,
  rows: Sql,
): Promise<{ kept: Sql; dropped: Sql; volatile: boolean }> {
  const { db, settings } = context;
  if (settings.conditions.length === 0) return { kept: rows, dropped: sql`(from ${rows} limit 0)`, volatile: false };
  const names = stage.slots.map(({ name }) => name);
  const unknown = settings.conditions
    .flatMap((given) => [...("column" in given ? [given.column] : []), ...("other" in given ? [given.other] : [])])
    .filter((name) => !names.includes(name));
  if (unknown.length > 0)
    throw new UserError(`The filter names ${quotedList(unknown)}. Add that to the wanted columns.`);

  const stored = sql`(${asStored(context, stage, rows)})`;
  const logic = new RowLogic(context);
  const passes = await logic.conditions(settings.conditions, "all", {
    rows: stored,
    columns: await db.describe(sql`from ${stored}`),
  });
  const verdicts = await runUserSql(db, "The filter", () =>
    stage.keep(sql`select _key, ${passes} as passes from ${stored}`),
  );
  const side = (wanted: boolean): Sql =>
    sql`(from ${rows} where id in (select _key from ${verdicts} where passes = ${wanted}))`;
  return { kept: side(true), dropped: side(false), volatile: logic.volatile };
}

/** The filled cells of a working table: `id`, `feed`, `record` and `value`. */
function cellsOf({ slots }: Stage, rows: Sql): Sql {
  const cells = slots.map(
    ({ feed, record, value }) => sql`{feed: ${feed}, record: ${record}, value: ${value}::varchar}`,
  );
  return sql`(from (select id, unnest([${joined(cells)}], max_depth := 2) from ${rows}) where value is not null)`;
}

const FEED_COLUMNS = [
  { name: "feed", type: "INTEGER" },
  ...["column", "table", "table_column", "how", "route"].map((name) => ({ name, type: "VARCHAR" })),
];

export async function writeProvenance({ id, tables }: Context, stage: Stage, rows: Sql): Promise<Table> {
  const name = `${id} provenance`;
  const feeds = stage.feeds.map(({ slot, offer, how, route }, feed) => {
    return { feed, column: slot.name, table: offer.table.name, table_column: offer.column.name, how, route };
  });
  if (feeds.length === 0) return tables.write(literalRows(PROVENANCE_COLUMNS, []), { name });
  const origins: Sql[] = [];
  for (const table of new Set(feeds.map((feed) => feed.table))) {
    origins.push(
      sql`select ${table} as "table", ${RECORD} as record, _source as source, _key as key from ${await stage.records(table)}`,
    );
  }
  const query = sql`
    select id as "row", "column", value, "table", table_column, source, key, how, route,
      ${name} as _source, id || ' ' || "column" as _key
    from ${cellsOf(stage, rows)} join (${literalRows(FEED_COLUMNS, feeds)}) using (feed)
    join (${joined(origins, " union all ")}) using ("table", record)
    order by "row", "column"`;
  return tables.write(query, { name });
}

export async function makeUp(stage: Stage, rows: Sql): Promise<ColumnMakeUp[]> {
  const counts = await stage.db.rows<{ feed: number; cells: number }>(
    sql`select feed, count(*)::double as cells from ${cellsOf(stage, rows)} group by all order by feed`,
  );
  return stage.slots.map((slot) => {
    const byTable = new Map<string, ColumnMakeUp["feeds"][number]>();
    for (const { feed: number, cells } of counts) {
      const feed = stage.feeds[number];
      if (feed?.slot !== slot) continue;
      const table = feed.offer.table.name;
      byTable.set(table, { table, isGap: feed.how === "gap", cells: cells + (byTable.get(table)?.cells ?? 0) });
    }
    return { name: slot.name, feeds: [...byTable.values()] };
  });
}
