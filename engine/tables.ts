import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { join, sep } from "node:path";
import { type Column, isOrigin, KEY, SOURCE, type Table } from "@/core/table";
import type { Database } from "./database";
import { ident, joined, type Sql, sql } from "./sql";
import type { Store } from "./store";

/** The options of a COPY. Building larger dictionaries costs much time for a little space. */
export const AS_PARQUET = sql`format parquet, dictionary_size_limit 2000`;

const KEPT_BY_PARQUET = /^(VARCHAR|BOOLEAN|INTEGER|BIGINT|DOUBLE|DATE|TIMESTAMP|DECIMAL\(\d+,\d+\))$/;

export interface WriteOptions extends Pick<Table, "name" | "key" | "readBy"> {
  /** Sorts by every column. Use it whenever the query's own order is not fixed, so that equal results have equal bytes. */
  readonly sort?: boolean;
  /** Says that the query's own `_key` can repeat. Repeats then get a running suffix, as keys made from cells always do. */
  readonly keysRepeat?: boolean;
  /** The query's columns, if they are known and it gives `_source` and `_key` besides. That saves a statement. */
  readonly known?: readonly Column[];
}

/** The options that give a table the name and key of the one whose rows it keeps. */
export function like({ name, key, readBy }: Table): WriteOptions {
  return { name, key, readBy };
}

/** A row's key from its cells, or from its parents' keys. It does not depend on the row's position. */
export function keyFrom(values: readonly Sql[]): Sql {
  const cells = joined(values.map((value) => sql`(${value})::varchar`));
  return sql`left(md5(to_json([${cells}]::varchar[])), 16)`;
}

/** Reads and writes stored tables through one database. */
export class Tables {
  constructor(
    private readonly db: Database,
    private readonly store: Store,
    private readonly scratch: string,
  ) {}

  /** A relation for a FROM clause: the table's columns, then `_source` and `_key`, in stored order. */
  from(table: Pick<Table, "digest">): Sql {
    return parquet(this.store.path(table.digest));
  }

  /** Call before running a user's SQL: from here on the database can read these tables and nothing else. */
  confineTo(tables: readonly Table[]): Promise<void> {
    return this.db.confine(tables.map((table) => this.store.path(table.digest)));
  }

  /** Stores a query's rows. Unless it gives both `_source` and `_key`, they become the table's name and a key from the cells. */
  async write(query: Sql, options: WriteOptions): Promise<Table> {
    const { name, key, readBy, sort, keysRepeat, known } = options;
    const described = known ?? (await this.db.describe(query));
    const visible = described.filter((column) => !isOrigin(column.name));
    const carried = known !== undefined || described.length - visible.length === 2;
    const origin = carried
      ? [sql`${ident(SOURCE)}::varchar as _source`, sql`${ident(KEY)}::varchar as _key`]
      : [sql`${name} as _source`, sql`${keyFrom(described.map((column) => ident(column.name)))} as _key`];
    const order = sort ? sql`order by all` : sql``;
    let { file, rows } = await this.copy(
      sql`select ${joined([...visible.map(storable), ...origin])} from (${query}) ${order}`,
    );
    if (keysRepeat || !carried) file = await this.withUniqueKeys(file);

    const isUnchanged =
      visible.every(({ type }) => KEPT_BY_PARQUET.test(type)) &&
      new Set(visible.map((column) => column.name.toLowerCase())).size === visible.length;
    const columns = isUnchanged
      ? visible
      : (await this.db.describe(sql`from ${parquet(file)}`)).filter((column) => !isOrigin(column.name));
    const keptKey = columns.some((column) => column.name === key) ? key : undefined;
    return { name, columns, rows, key: keptKey, readBy, digest: await this.store.adopt(file) };
  }

  /**
   * Stores a table with some columns replaced by text made from each row. As its shape is known, this takes one
   * statement where `write` takes several, which tells on a collection of hundreds.
   */
  async rewrite(table: Table, texts: ReadonlyMap<string, Sql>): Promise<Table> {
    if (texts.size === 0) return table;
    const replaced = joined([...texts].map(([name, text]) => sql`(${text})::varchar as ${ident(name)}`));
    const { file } = await this.copy(sql`select * replace (${replaced}) from ${this.from(table)}`);
    const columns = table.columns.map(({ name, type }) => ({ name, type: texts.has(name) ? "VARCHAR" : type }));
    return { ...table, columns, digest: await this.store.adopt(file) };
  }

  /** Does `task` for each item, several at once. See `Database.sideBySide`. */
  sideBySide<Item, T>(items: readonly Item[], task: (tables: Tables, item: Item) => Promise<T>): Promise<T[]> {
    return this.db.sideBySide(items, (db, item) => task(new Tables(db, this.store, this.scratch), item));
  }

  private async copy(query: Sql): Promise<{ file: string; rows: number }> {
    const file = join(this.scratch, `${randomUUID()}.parquet`);
    return { file, rows: await this.db.number(sql`copy (${query}) to ${file} (${AS_PARQUET})`) };
  }

  /** Gives the second and later rows with one key the suffixes `-2`, `-3` and so on. */
  private async withUniqueKeys(file: string): Promise<string> {
    const rows = parquet(file);
    const repeats = sql`select count(*) - count(distinct hash(_source, _key)) from ${rows}`;
    if ((await this.db.number(repeats)) === 0) return file;
    const renamed = await this.copy(sql`
      with suffixes as (
        select position, row_number() over (partition by _source, _key order by position) as turn
        from (select _source, _key, row_number() over () as position from ${rows})
      )
      select stored.* replace (stored._key || if(suffixes.turn > 1, '-' || suffixes.turn, '') as _key)
      from ${rows} as stored positional join (select turn from suffixes order by position) as suffixes`);
    await rm(file);
    return renamed.file;
  }
}

function parquet(file: string): Sql {
  // A workspace can lie in a folder called `name=value`.
  return sql`read_parquet(${file}, hive_partitioning = false)`;
}

/** A path that DuckDB's file readers take as it is, not as a pattern. */
export function literalGlob(path: string): string {
  // No pattern can match a name with a backslash in it. DuckDB then tries the text as a plain path.
  if (sep === "/" && path.includes("\\")) return path;
  return path.replace(/[*?[]/g, "[$&]");
}

/** Parquet has no 128-bit integer: left alone, the sum of an integer column would come back as a rounded double. */
function storable({ name, type }: Column): Sql {
  const isHuge = type === "HUGEINT" || type === "UHUGEINT";
  return isHuge ? sql`${ident(name)}::decimal(38, 0) as ${ident(name)}` : ident(name);
}
