import { join } from "node:path";
import { type DuckDBConnection, DuckDBInstance } from "@duckdb/node-api";
import type { Column } from "@/core/table";
import { memoryLimitMb } from "./memory-limit";
import { joined, type Sql, sql } from "./sql";

const CONNECTIONS_AT_ONCE = 3;

/** A private in-memory DuckDB. There is no shared database file: tables live in the artifact store. */
export class Database {
  private readonly lent = new Set<DuckDBConnection>();

  private constructor(
    private readonly instance: DuckDBInstance,
    /** For appenders, streaming and other work that the methods here do not cover. */
    readonly connection: DuckDBConnection,
    private readonly scratch: string,
  ) {}

  /** `scratch` is a folder that the caller removes afterwards. */
  static async open(scratch: string): Promise<Database> {
    const instance = await DuckDBInstance.create(":memory:", {
      memory_limit: `${memoryLimitMb()}MB`,
      temp_directory: join(scratch, "spill"),
      // With I/O threads, a COPY whose query fails part-way sometimes never ends. They can also write a file
      // out of order, and a delivery reads its file while it grows.
      async_threads: "0",
      autoinstall_known_extensions: "false",
      autoload_known_extensions: "false",
    });
    const database = new Database(instance, await instance.connect(), scratch);
    await database.run(sql`set global TimeZone = 'UTC'`);
    return database;
  }

  async run(statement: Sql): Promise<void> {
    await this.connection.run(statement.text);
  }

  /** Rows as objects, for small results. Big integers and decimals arrive as text: cast to `int` or `double` for numbers. */
  async rows<Row>(query: Sql): Promise<Row[]> {
    return (await this.connection.runAndReadAll(query.text)).getRowObjectsJson() as Row[];
  }

  /** The single number that a query gives. */
  async number(query: Sql): Promise<number> {
    return Number((await this.connection.runAndReadAll(query.text)).value(0, 0));
  }

  /** The columns that a query would give, without running it. */
  async describe(query: Sql): Promise<Column[]> {
    const described = await this.rows<{ column_name: string; column_type: string }>(sql`describe ${query}`);
    return described.map((column) => ({ name: column.column_name, type: column.column_type }));
  }

  /** Call before running a user's SQL. From here on only these files and the scratch folder can be reached. */
  async confine(files: readonly string[]): Promise<void> {
    await this.run(sql`
      set allowed_paths = [${joined(files)}];
      set allowed_directories = [${this.scratch}];
      set enable_external_access = false;
      set lock_configuration = true`);
  }

  /**
   * Does `task` for each item on several connections, as a small query keeps only one core busy. They share all but
   * temporary tables. The first failure stops the rest, and is thrown once no query is running.
   */
  async sideBySide<Item, T>(items: readonly Item[], task: (db: Database, item: Item) => Promise<T>): Promise<T[]> {
    const results: T[] = [];
    const waiting = [...items.entries()].reverse();
    const work = async (): Promise<void> => {
      const connection = await this.instance.connect();
      this.lent.add(connection);
      const db = new Database(this.instance, connection, this.scratch);
      try {
        for (let next = waiting.pop(); next; next = waiting.pop()) results[next[0]] = await task(db, next[1]);
      } finally {
        waiting.length = 0;
        this.lent.delete(connection);
        connection.closeSync();
      }
    };
    const ends = await Promise.allSettled(items.slice(0, CONNECTIONS_AT_ONCE).map(work));
    for (const end of ends) if (end.status === "rejected") throw end.reason;
    return results;
  }

  /** Stops the running queries. */
  interrupt(): void {
    for (const connection of [this.connection, ...this.lent]) connection.interrupt();
  }

  close(): void {
    this.connection.closeSync();
    this.instance.closeSync();
  }
}
