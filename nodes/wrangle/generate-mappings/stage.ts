import { columnNames, freeName, type Table } from "@/core/table";
import type { Workbench } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { asText } from "../../integrate/column-types";
import type { Feeds } from "../../integrate/map-to-target/feeds";

const SOURCES_A_QUERY = 200;
/** Longer values are prose, and are never joined on. */
const LONGEST_KEY = 200;

/** A column of a source as a mapping sees it: a target column that it feeds, or one that may serve in a join. */
export interface Attribute {
  /** The target column's name, or else its own, changed if the target has that too. */
  readonly name: string;
  readonly isTarget: boolean;
  /** Its place in a staged row's `cells`, from 1. The target's columns come first. */
  readonly slot: number;
  /** Its value as text, in SQL over the source itself. */
  readonly text: Sql;
  /** The rows that have a value that can be joined on. */
  filled: number;
  /** The rows whose value is too long for that. */
  prose: number;
  distinct: number;
  /** Whether its values are all whole numbers, which turn up in unrelated columns. */
  isNumbering: boolean;
}

export interface Source {
  readonly table: Table;
  /** Its position among the sources, which is `place` in the staged tables. */
  readonly place: number;
  readonly attributes: readonly Attribute[];
}

export function targetsOf({ attributes }: Source): Attribute[] {
  return attributes.filter(({ isTarget }) => isTarget);
}

/**
 * Reads every source once, into two temporary tables. `staged` has a row for each of theirs: `id`, `place`, the origin,
 * `cells` as text, and their `hashes`. `hashed` has a row for each filled cell: `id`, `place`, `slot` and `hash`.
 */
export async function stageSources(bench: Workbench, all: readonly Table[], feeds: Feeds): Promise<Source[]> {
  const { db, tables } = bench;
  const sources = all.map((table, place) => ({ table, place, attributes: attributesOf(table, feeds) }));
  await db.run(sql`create temporary table read (place int, _source varchar, _key varchar, cells varchar[])`);
  for (let start = 0; start < sources.length; start += SOURCES_A_QUERY) {
    bench.progress("Reading the sources", start / sources.length);
    const selects = sources.slice(start, start + SOURCES_A_QUERY).map(({ table, place, attributes }) => {
      const cells = new Array<Sql | null>(Math.max(feeds.size, ...attributes.map(({ slot }) => slot))).fill(null);
      for (const { slot, text } of attributes) cells[slot - 1] = text;
      return sql`select ${place}, _source, _key, [${joined(cells)}]::varchar[] from ${tables.from(table)}`;
    });
    await db.run(sql`insert into read ${joined(selects, " union all ")}`);
  }
  const hash = sql`if(strlen(cell) > ${LONGEST_KEY} or trim(cell) = '', null, hash(${joinable(sql`cell`)}))`;
  await db.run(sql`
    create temporary table staged as
    select *, rowid as id, hash(_source, _key) as chance, list_transform(cells, lambda cell: if(cell is null, null, ${hash})) as hashes
    from read;
    drop table read;
    create temporary table hashed as
    from (
      select id, place, chance, generate_subscripts(hashes, 1)::int as slot, unnest(hashes) as hash,
        try_cast(unnest(cells) as bigint) is not null as is_number
      from staged
    ) where hash is not null`);
  const counts = await db.rows<Pick<Attribute, "slot" | "filled" | "distinct" | "isNumbering"> & { place: number }>(sql`
    select place, slot, count(*)::int as filled, count(distinct hash)::int as "distinct", bool_and(is_number) as "isNumbering"
    from hashed group by all`);
  const prose = await db.rows<Pick<Attribute, "slot" | "prose"> & { place: number }>(sql`
    select place, slot, count(*)::int as prose
    from (select place, generate_subscripts(cells, 1)::int as slot, unnest(cells) as cell from staged)
    where strlen(cell) > ${LONGEST_KEY} group by all`);
  for (const { place, ...counted } of [...counts, ...prose]) {
    Object.assign(sources[place]?.attributes.find(({ slot }) => slot === counted.slot) ?? {}, counted);
  }
  return sources;
}

/** A text as joins compare it. */
export function joinable(text: Sql): Sql {
  return sql`nullif(lower(trim(${text})), '')`;
}

function attributesOf(table: Table, feeds: Feeds): Attribute[] {
  const uncounted = { filled: 0, prose: 0, distinct: 0, isNumbering: false };
  const fed = [...feeds].flatMap(([name, bySource], index) => {
    const feed = bySource.get(table);
    return feed ? { name, feed, slot: index + 1 } : [];
  });
  const used = new Set(fed.flatMap(({ feed }) => feed.columns));
  const others = table.columns.filter(({ name }) => !used.has(name));
  const targets = [...feeds.keys()];
  const unlike = (name: string): string =>
    freeName(name, targets) === name ? name : freeName(name, [...targets, ...columnNames(table)]);
  return [
    ...fed.map(({ name, slot, feed }) => ({ name, slot, isTarget: true, text: asText(feed.value, feed.type) })),
    ...others.map(({ name, type }, index) => ({
      name: unlike(name),
      slot: feeds.size + index + 1,
      isTarget: false,
      text: asText(ident(name), type),
    })),
  ].map((attribute) => ({ ...attribute, ...uncounted }));
}
