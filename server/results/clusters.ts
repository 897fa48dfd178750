import { columnNames, type RecordId, type Table } from "@/core/table";
import { cellText } from "@/engine/formats/export";
import type { Session } from "@/engine/session";
import { joined, type Sql, sql } from "@/engine/sql";
import { ENTITY_ID } from "@/nodes/integrate/resolve-entities/spec";

const MOST_RECORDS = 1000;
const MOST_LINKS = 500;
const MOST_COLUMNS = 60;

/** The `records` and `pairs` outputs of `resolve-entities`. */
export interface Clustering {
  readonly records: Table;
  readonly pairs: Table;
}

export interface EntitySummary {
  readonly id: string;
  readonly size: number;
  /** The probability of its weakest link that nobody has confirmed; null if it has none. */
  readonly weakest: number | null;
  /** The start of its first record. */
  readonly label: string;
}

export interface Link {
  readonly records: [RecordId, RecordId];
  readonly probability: number;
  /** The entity at the other end, if it is another. */
  readonly other: string | null;
}

export interface Cluster {
  readonly size: number;
  readonly columns: string[];
  readonly records: (RecordId & { readonly cells: (string | null)[] })[];
  /** The links inside it, weakest first; then its near misses, strongest first. */
  readonly links: Link[];
}

function cellsOf(records: Table): Sql {
  const columns = records.columns.filter(({ name }) => name !== ENTITY_ID).slice(0, MOST_COLUMNS);
  return sql`[${joined(columns.map((column) => sql`left(${cellText(column)}, 300)`))}]::varchar[]`;
}

/** Entities, weakest first: those of several records or, with `search`, all that hold that text. */
export function listEntities(
  { db, tables }: Session,
  { records, pairs }: Clustering,
  { search, limit }: { search: string; limit: number },
): Promise<EntitySummary[]> {
  const rows = tables.from(records);
  const text = sql`lower(concat_ws(' ', ${joined(records.columns.map(cellText))}, _key))`;
  const wanted = search === "" ? sql`count(*) > 1` : sql`bool_or(contains(${text}, lower(${search})))`;
  return db.rows<EntitySummary>(sql`
    with sizes as (select entity_id as id, count(*)::int as size from ${rows} group by 1 having ${wanted}),
    strengths as (
      select record.entity_id as id, min(pair.probability) as weakest
      from ${tables.from(pairs)} as pair
      join ${rows} as record on record._source = pair.left_source and record._key = pair.left_key
      where pair.same_entity and pair.decision is not true group by 1),
    listed as (from sizes left join strengths using (id) order by weakest nulls last, size desc, id limit ${limit}),
    labels as (
      select entity_id as id, first(left(array_to_string(${cellsOf(records)}, ' · '), 120) order by _source, _key) as label
      from ${rows} where entity_id in (select id from listed) group by 1)
    select id, size, weakest, coalesce(label, '') as label from listed join labels using (id)
    order by weakest nulls last, size desc, id`);
}

export async function readCluster(
  { db, tables }: Session,
  { records, pairs }: Clustering,
  entity: string,
): Promise<Cluster> {
  const rows = tables.from(records);
  await db.run(sql`
    create table members as
    select _source as source, _key as key, ${cellsOf(records)} as cells from ${rows} where entity_id = ${entity}`);
  const touching = (side: Sql): Sql =>
    sql`select left_source, left_key, right_source, right_key, probability, same_entity
        from ${tables.from(pairs)} semi join members on source = ${side}_source and key = ${side}_key`;
  const links = await db.rows<Link>(sql`
    select [{source: left_source, key: left_key}, {source: right_source, key: right_key}] as records, probability,
      if(same_entity, null, if(a.entity_id = ${entity}, b.entity_id, a.entity_id)) as other
    from (${touching(sql`left`)} union ${touching(sql`right`)}) as pair
    join (select _source, _key, entity_id from ${rows}) as a on a._source = left_source and a._key = left_key
    join (select _source, _key, entity_id from ${rows}) as b on b._source = right_source and b._key = right_key
    qualify row_number() over (partition by same_entity order by if(same_entity, probability, -probability), records) <= ${MOST_LINKS}
    order by same_entity desc, if(same_entity, probability, -probability), records`);
  return {
    size: await db.number(sql`select count(*) from members`),
    columns: columnNames(records)
      .filter((name) => name !== ENTITY_ID)
      .slice(0, MOST_COLUMNS),
    records: await db.rows(sql`from members order by source, key limit ${MOST_RECORDS}`),
    links,
  };
}
