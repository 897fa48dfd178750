import type { Digest } from "@/core/json";
import { columnNames, type Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { like } from "@/engine/tables";
import type { Change, ResolveReport } from "../report";
import { ENTITY_ID } from "../spec";
import { idFrom } from "./outputs";

/** What lasts from run to run. */
export type Identities = {
  /** The provisional result that this was made from. Settling it again changes nothing. */
  readonly basis: Digest;
  readonly generation: number;
  readonly records: Table;
  readonly changes: Table;
  readonly successors: Table;
  /** Records that have gone, with the id that each would get back if it returned. */
  readonly departed: Table;
  readonly counts: ResolveReport["ids"];
};

const NO_CHANGES = { new: 0, changed: 0, merged: 0, split: 0, retired: 0 };

export async function firstIdentities(
  { tables }: Session,
  records: Table,
  entities: number,
  name: string,
): Promise<Identities> {
  const empty = (columns: Sql): Promise<Table> =>
    tables.write(sql`select ${columns}, '' as _source, '' as _key limit 0`, { name });
  return {
    basis: records.digest,
    generation: 1,
    records,
    changes: await empty(sql`'' as entity_id, '' as change, '' as related_id, 0 as records_before, 0 as records_after`),
    successors: await empty(sql`'' as old_id, '' as entity_id`),
    departed: await empty(sql`'' as entity_id`),
    counts: { ...NO_CHANGES, firstRun: true, new: entities, unchanged: 0 },
  };
}

/** Replaces provisional ids by lasting ones. */
export async function nextIdentities(
  session: Session,
  provisional: Table,
  before: Identities,
  name: string,
): Promise<Identities> {
  const { db, tables } = session;
  await inheritIds(session, provisional, before);
  await db.run(sql`
    create temp table assigned as select _source, _key, id, cells, position from current join lasting using (cluster)`);
  const ids = sql`(select id as lasting_id from assigned order by position)`;
  const records = await tables.write(
    sql`select stored.* replace (ids.lasting_id as ${ident(ENTITY_ID)}) from ${tables.from(provisional)} as stored positional join ${ids} as ids`,
    like(provisional),
  );
  const changes = await tables.write(changesSql(), { name, sort: true });
  const successors = await tables.write(successorsSql(tables.from(before.successors)), { name, sort: true });
  const departed = await tables.write(
    sql`
      select coalesce(successors.entity_id, known.id) as entity_id, known._source, known._key
      from known anti join current using (_source, _key)
      left join ${tables.from(successors)} as successors on successors.old_id = known.id`,
    { name, sort: true },
  );
  const tallies = await db.rows<{ change: Change; entities: number }>(sql`
    select change, count(*)::int as entities from ${tables.from(changes)} group by all`);
  const counts = { ...NO_CHANGES, ...Object.fromEntries(tallies.map(({ change, entities }) => [change, entities])) };
  const unchanged = (await db.number(sql`select count(*) from lasting`)) - counts.new - counts.changed - counts.split;
  return {
    basis: provisional.digest,
    generation: before.generation + 1,
    records,
    changes,
    successors,
    departed,
    counts: { ...counts, firstRun: false, unchanged },
  };
}

/**
 * An old id's heir is the cluster with the most of its records. A cluster keeps, of the ids that it is heir to, the one
 * that gave it the most records; a cluster that is heir to none gets an id that has never been used.
 */
async function inheritIds({ db, tables }: Session, provisional: Table, before: Identities): Promise<void> {
  await db.run(sql`
    create temp table current as
    select _source, _key, entity_id as cluster, ${cellsHash(provisional)} as cells, row_number() over () as position
    from ${tables.from(provisional)};

    create temp table known as
    select _source, _key, entity_id as id, ${cellsHash(before.records)} as cells, true as present from ${tables.from(before.records)}
    union all select _source, _key, entity_id, null, false from ${tables.from(before.departed)};

    create temp table shares as
    select id, cluster, count(*) filter (present) as kept, count(*) as records
    from known join current using (_source, _key) group by all;

    create temp table heirs as
    from shares qualify row_number() over (partition by id order by kept desc, records desc, cluster) = 1;

    create temp table lasting as
    select cluster, coalesce(id, ${idFrom(sql`cluster || ' ' || ${before.generation}`)}) as id
    from (select distinct cluster from current)
    left join (from heirs qualify row_number() over (partition by cluster order by kept desc, records desc, id) = 1) using (cluster)`);
}

function cellsHash(table: Table): Sql {
  const columns = columnNames(table)
    .filter((column) => column !== ENTITY_ID)
    .sort();
  return sql`hash(${joined([sql`_source`, sql`_key`, ...columns.map((column) => sql`${ident(column)}::varchar`)])})`;
}

function changesSql(): Sql {
  return sql`
    with was as (select id, count(*)::int as records, bit_xor(cells) as cells from known where present group by all),
    now as (select id, count(*)::int as records, bit_xor(cells) as cells from assigned group by all),
    went as (select heirs.id, lasting.id as destination from heirs join lasting using (cluster)),
    came as (
      select lasting.id, first(shares.id order by kept desc, shares.id) as parent
      from shares join lasting using (cluster) where kept > 0 group by all
    )
    select id as entity_id,
      case when now.records is null then if(destination is null, 'retired', 'merged')
        when was.records is null then if(parent is null, 'new', 'split')
        else 'changed' end as change,
      case when now.records is null then destination when was.records is null then parent end as related_id,
      coalesce(was.records, 0) as records_before, coalesce(now.records, 0) as records_after
    from was full join now using (id) left join went using (id) left join came using (id)
    where was.cells is distinct from now.cells`;
}

/** Every id out of use leads straight to one in use, or to null, however many merges lie between. */
function successorsSql(before: Sql): Sql {
  return sql`
    with leads as (
      select old_id, coalesce(entity_id, old_id) as id from ${before}
      union select id, id from known where present
    )
    select old_id, lasting.id as entity_id
    from leads left join heirs using (id) left join lasting using (cluster)
    where old_id not in (select id from lasting)`;
}
