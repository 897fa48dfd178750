import type { Table } from "@/core/table";
import { commonType } from "@/engine/common-type";
import type { Database } from "@/engine/database";
import { isEmpty } from "@/engine/rows";
import type { Session } from "@/engine/session";
import { ident, raw, type Sql, sql } from "@/engine/sql";
import { type TablesByName, tableNamed } from "../join-paths/graph";
import type { CellOrigin } from "./report";
import type { Offer, WantedColumn } from "./wanted";

/** A column of the result. In a working table it is three: the value, the feed that gave it, and that feed's record. */
export interface Slot extends WantedColumn {
  readonly type: Sql;
  readonly value: Sql;
  readonly feed: Sql;
  readonly record: Sql;
}

/** One way in which an offer's values reach a slot. */
export interface Feed extends Pick<CellOrigin, "how" | "route"> {
  readonly slot: Slot;
  readonly offer: Offer;
  /** Whether its values depend on the starting record alone, and so are the same on every path. */
  readonly isOfStart: boolean;
}

/** Numbers a table's records. No column of a stored table has this name, since a stored name is never blank. */
export const RECORD = ident(" ");

/**
 * The database while enriching. A working table has the columns `start` (the starting table's name), `start_record`,
 * `id` (which becomes `_key`) and those of each slot.
 */
export class Stage {
  readonly db: Database;
  /** A feed's number is its place here. */
  readonly feeds: Feed[] = [];
  private readonly loaded = new Map<string, Sql>();
  private made = 0;

  private constructor(
    private readonly session: Session,
    private readonly named: TablesByName,
    readonly slots: readonly Slot[],
  ) {
    this.db = session.db;
  }

  static async open(session: Session, named: TablesByName, wanted: readonly WantedColumn[]): Promise<Stage> {
    const slots: Slot[] = [];
    for (const [place, column] of wanted.entries()) {
      const holdings = column.offers.map((offer) => ({ ...offer.column, rows: session.tables.from(offer.table) }));
      const type = raw(await commonType(session.db, holdings));
      slots.push({
        ...column,
        type,
        value: ident(`value${place}`),
        feed: ident(`feed${place}`),
        record: ident(`record${place}`),
      });
    }
    return new Stage(session, named, slots);
  }

  /** An input table, with its records numbered in an order that does not depend on that of its rows. */
  async records(name: string): Promise<Sql> {
    const table: Table = tableNamed(this.named, name);
    const records =
      this.loaded.get(name) ??
      (await this.keep(
        sql`select *, row_number() over (order by _source, _key) as ${RECORD} from ${this.session.tables.from(table)}`,
      ));
    this.loaded.set(name, records);
    return records;
  }

  async keep(query: Sql): Promise<Sql> {
    const table = ident(`kept${this.made++}`);
    await this.db.run(sql`create temporary table ${table} as ${query}`);
    return table;
  }

  async drop(...tables: readonly Sql[]): Promise<void> {
    for (const table of tables) await this.db.run(sql`drop table ${table}`);
  }

  count(table: Sql): Promise<number> {
    return this.db.number(sql`select count(*) from ${table}`);
  }

  register(feed: Feed): number {
    return this.feeds.push(feed) - 1;
  }
}

/** An offer's cell in its slot's type. A blank one is null. */
export function offered(alias: string, { column }: Offer, { type }: Slot): Sql {
  const cell = ident(alias, column.name);
  return column.type === "VARCHAR" ? sql`if(${isEmpty(cell)}, null, ${cell})::${type}` : sql`${cell}::${type}`;
}

/** A possible content of a slot. */
export interface Candidate {
  readonly value: Sql;
  readonly feed: Sql;
  readonly record: Sql;
}

/** For a select list: a slot's three columns, from the first candidate that has a value. */
export function firstFilled(slot: Slot, candidates: readonly Candidate[]): Sql {
  const first = (part: keyof Candidate): Sql =>
    candidates.reduceRight((rest, one) => sql`if(${one.value} is null, ${rest}, ${one[part]})`, sql`null`);
  return sql`${first("value")}::${slot.type} as ${slot.value}, ${first("feed")}::int as ${slot.feed}, ${first("record")}::bigint as ${slot.record}`;
}

/** What a working table holds in a slot. */
export function held(alias: string, { value, feed, record }: Slot): Candidate {
  const table = ident(alias);
  return { value: sql`${table}.${value}`, feed: sql`${table}.${feed}`, record: sql`${table}.${record}` };
}
