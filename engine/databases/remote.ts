import type { Column } from "@/core/table";

export type TableRef = { readonly schema: string; readonly table: string };

/** A row in transit. Every value is text, so that no number or time passes through a JavaScript type; bytes are in hex. */
export type TextRow = readonly (string | null)[];

/** Is given a result's rows a batch at a time, and at least one batch, which may be empty. */
export type BatchTaker = (rows: readonly TextRow[], width: number) => Promise<void>;

export const BATCH_ROWS = 2000;

/** The type of an exact number whose width and scale have to be found from the values. */
export const ANY_DECIMAL = "DECIMAL";

export interface ResultColumn {
  readonly name: string;
  /** DuckDB types. The first that holds every value is taken; if none does, the column is text. */
  readonly types: readonly string[];
}

export interface RemoteColumn {
  readonly name: string;
  /** The type in the database's own words. */
  readonly declared: string;
  /** The DuckDB type that holds the same values, where there is one. */
  readonly type?: string;
  /** How many decimals of a second it keeps. */
  readonly fraction?: number;
  readonly isPrimary: boolean;
  /** Computed from other columns, and so never written. */
  readonly isGenerated: boolean;
  /** Can be inserted but not updated. */
  readonly isFixed?: boolean;
}

export interface ListedTable {
  readonly name: string;
  readonly isView: boolean;
  /** False for a storage engine that cannot roll back. */
  readonly isTransactional: boolean;
}

/** How one kind of database spells things. Names and tables that it is given are quoted already, unless typed otherwise. */
export interface Dialect {
  quote(name: string): string;
  literal(text: string): string;
  /** The longest name, in bytes. */
  readonly longestName: number;
  /** The column type for a DuckDB type. `keys` is the size of the primary key if the column is part of it, or else 0. */
  columnType(type: string, keys: number): string;
  readonly tableOptions: string;
  /** Whether a copy of a column compares text as the original does. */
  readonly copiesKeepCollation: boolean;
  /** Goes before the SELECT of an INSERT that puts old rows back, ids and all. */
  readonly restoring: string;
  /** 32 hexadecimal digits that stand for these values. */
  rowHash(cells: readonly string[]): string;
  /** An aggregate of row hashes that does not depend on their order. */
  hashSum(hash: string): string;
  /** Statements that make an empty table with the columns of a query. */
  emptyCopy(copy: {
    table: string;
    name: string;
    query: string;
    temporary: boolean;
    index: readonly RemoteColumn[];
  }): string[];
  /** Sets columns of `target`, as `t`, from `source`, as `s`. */
  update(target: string, source: string, on: string, columns: readonly string[]): string;
  /** Deletes the rows of `target`, as `t`, that meet a condition. */
  remove(target: string, condition: string): string;
  /**
   * A query for the keys and comments of a schema, which is not quoted. Each row has a table, a kind (`primary`,
   * `unique`, `foreign` or `comment`), a constraint, a column, a referenced table, and a referenced column or a comment.
   */
  declarations(schema: string): string;
  /** Statements that rename tables all at once, or within the transaction. */
  rename(schema: string, moves: readonly (readonly [from: string, to: string])[]): string[];
}

/** An open connection. One opened for reading is in a read-only transaction, and sees one snapshot. */
export interface Remote {
  readonly dialect: Dialect;
  readonly version: string;
  readonly defaultSchema: string;
  /** Runs a statement of our own, and gives its rows if it has any. */
  run(statement: string): Promise<TextRow[]>;
  /** Streams the rows of one query, which may be a user's. */
  read(query: string, take: BatchTaker): Promise<ResultColumn[]>;
  load(table: string, columns: readonly Column[], batches: AsyncIterable<readonly TextRow[]>): Promise<void>;
  tables(schema: string): Promise<ListedTable[]>;
  columns(table: TableRef): Promise<RemoteColumn[]>;
  /** The other tables that have a foreign key to this one, and the views that would follow it if it were renamed. */
  dependents(table: TableRef): Promise<(TableRef & { readonly isView: boolean })[]>;
  /** Starts a transaction, once no other Sluice holds the lock of this name. The lock lasts until the connection closes. */
  begin(lock: string): Promise<void>;
  /** Rolls the transaction back and starts another, still under the lock. */
  rollBack(): Promise<void>;
  /** Keeps other writers off a table until the transaction ends. */
  hold(table: string): Promise<void>;
  /** Stops the running statement on the server too. */
  interrupt(): Promise<void>;
  close(): Promise<void>;
}

export type Access = "read" | "write";

export interface Driver<Target> {
  open(target: Target, access: Access): Promise<Remote>;
  /** Whether an error is the database's, and if so whether it may go away by itself. */
  judge(error: Error): "passing" | "lasting" | undefined;
}

export const CONNECT_TIMEOUT_MS = 15_000;
export const LOCK_TIMEOUT_SECONDS = 60;

export function qualified({ quote }: Dialect, { schema, table }: TableRef): string {
  return `${quote(schema)}.${quote(table)}`;
}
