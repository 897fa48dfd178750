import { type Connection, createConnection, type FieldPacket } from "mysql2";
import { isIntegerType } from "@/core/column-kind";
import { portOf } from "@/core/connection";
import { PassingFault, UserError } from "@/core/errors";
import type { Column } from "@/core/table";
import {
  BATCH_ROWS,
  type BatchTaker,
  CONNECT_TIMEOUT_MS,
  type Driver,
  type ListedTable,
  LOCK_TIMEOUT_SECONDS,
  type Remote,
  type RemoteColumn,
  type ResultColumn,
  type TableRef,
  type TextRow,
} from "../remote";
import { type ServerTarget, tlsOptions } from "../tls";
import { duckdbType, mysqlDialect, resultTypes } from "./dialect";

const { literal, quote } = mysqlDialect;
const BIT = 16;
/** In characters: well under the smallest usual `max_allowed_packet`. */
const STATEMENT_LENGTH = 500_000;

const SESSION = {
  read: [
    "set session transaction isolation level repeatable read, read only",
    "start transaction with consistent snapshot",
  ],
  write: [
    // Without strict mode, MySQL cuts a value to fit its column and only warns.
    "set session sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION'",
    // So that reading a table keeps other writers off it.
    "set session transaction isolation level serializable",
    "set session autocommit = 0",
  ],
};

/** Too many connections, a server that stops, lock timeouts, deadlocks and killed connections. */
const PASSING = new Set([1040, 1053, 1205, 1213, 1927, 4031]);

export const mysql: Driver<ServerTarget> = {
  async open(target, access) {
    const connection = connect(target);
    try {
      const limits = `set time_zone = '+00:00', lock_wait_timeout = ${LOCK_TIMEOUT_SECONDS}, net_write_timeout = 600`;
      for (const statement of [limits, ...SESSION[access]]) await run(connection, statement);
      const version = (await run(connection, "select version()")).join();
      return new MysqlRemote(connection, target, version.includes("MariaDB") ? version : `MySQL ${version}`);
    } catch (error) {
      connection.destroy();
      throw error;
    }
  },
  judge(error) {
    if ("sqlState" in error && error.sqlState !== undefined) {
      return PASSING.has(Number(Reflect.get(error, "errno"))) ? "passing" : "lasting";
    }
    return /Connection lost|closed state/.test(error.message) ? "passing" : undefined;
  },
};

function connect(target: ServerTarget): Connection {
  const tls = tlsOptions(target);
  const connection = createConnection({
    host: target.host,
    port: portOf(target),
    database: target.database,
    user: target.user,
    password: target.password,
    ssl: tls && { ...tls, verifyIdentity: tls.rejectUnauthorized },
    connectTimeout: CONNECT_TIMEOUT_MS,
    charset: "utf8mb4",
    // Otherwise the server may ask for any file on this machine.
    flags: ["-LOCAL_FILES"],
    rowsAsArray: true,
    dateStrings: true,
    jsonStrings: true,
    supportBigNumbers: true,
    bigNumberStrings: true,
  });
  // The running or the next statement reports a lost connection.
  return connection.on("error", () => {});
}

async function run(connection: Connection, statement: string): Promise<TextRow[]> {
  const [rows] = await connection.promise().query(statement);
  return Array.isArray(rows)
    ? (rows as unknown[][]).map((row) => row.map((value) => (value === null ? null : String(value))))
    : [];
}

function asText(value: unknown, field: FieldPacket | undefined): string | null {
  if (value === null) return null;
  if (!Buffer.isBuffer(value)) return typeof value === "object" ? JSON.stringify(value) : String(value);
  return field?.columnType === BIT ? BigInt(`0x0${value.toString("hex")}`).toString() : value.toString("hex");
}

class MysqlRemote implements Remote {
  readonly dialect = mysqlDialect;
  readonly defaultSchema: string;

  constructor(
    private readonly connection: Connection,
    private readonly target: ServerTarget,
    readonly version: string,
  ) {
    this.defaultSchema = target.database;
  }

  run(statement: string): Promise<TextRow[]> {
    return run(this.connection, statement);
  }

  /** Through a prepared statement: the text protocol rounds a float to six digits. */
  async read(query: string, take: BatchTaker): Promise<ResultColumn[]> {
    const prepared = await this.connection.promise().prepare(query);
    // A read-only transaction still allows SET and SELECT … INTO OUTFILE, but they have no columns.
    if (Reflect.get(prepared, "statement").columns.length === 0)
      throw new UserError("The query must be one SELECT that gives rows.");
    let fields: FieldPacket[] = [];
    const rows = this.connection
      .execute(query)
      .on("fields", (given: FieldPacket[]) => {
        fields = given;
      })
      .stream({ highWaterMark: BATCH_ROWS });
    const lose = (error: Error): unknown => rows.destroy(error);
    this.connection.once("error", lose);
    const batch: TextRow[] = [];
    for await (const row of rows) {
      batch.push((row as unknown[]).map((value, index) => asText(value, fields[index])));
      if (batch.length === BATCH_ROWS) await take(batch.splice(0), fields.length);
    }
    await take(batch, fields.length);
    this.connection.off("error", lose);
    this.connection.unprepare(query);
    return fields.map((field) => ({ name: field.name, types: resultTypes(field) }));
  }

  async load(table: string, columns: readonly Column[], batches: AsyncIterable<readonly TextRow[]>): Promise<void> {
    const start = `insert into ${table} (${columns.map(({ name }) => quote(name)).join(", ")}) values `;
    const cell = (text: string | null, index: number): string => {
      const type = columns[index]?.type ?? "";
      if (text !== null && type === "BLOB") return `x'${text}'`;
      return text !== null && isIntegerType(type) ? text : this.connection.escape(text);
    };
    let values = "";
    for await (const rows of batches) {
      for (const row of rows) {
        values += `${values && ","}(${row.map(cell).join(",")})`;
        if (values.length < STATEMENT_LENGTH) continue;
        await this.run(start + values);
        values = "";
      }
    }
    if (values) await this.run(start + values);
  }

  async tables(schema: string): Promise<ListedTable[]> {
    const rows = await this.run(`
      select table_name, table_type, transactions
      from information_schema.tables left join information_schema.engines using (engine)
      where table_schema = ${literal(schema)} and table_type not in ('SEQUENCE', 'TEMPORARY')`);
    return rows.map(([name, type, transactions]) => ({
      name: name ?? "",
      isView: type?.endsWith("VIEW") ?? false,
      isTransactional: transactions === "YES",
    }));
  }

  async columns({ schema, table }: TableRef): Promise<RemoteColumn[]> {
    const rows = await this.run(`
      select column_name, column_type, datetime_precision, column_key, extra from information_schema.columns
      where table_schema = ${literal(schema)} and table_name = ${literal(table)} order by ordinal_position`);
    return rows.map(([name, declared, fraction, key, extra]) => ({
      name: name ?? "",
      declared: declared ?? "",
      type: duckdbType(declared ?? ""),
      fraction: fraction && declared !== "date" ? Number(fraction) : undefined,
      isPrimary: key === "PRI",
      isGenerated: /(VIRTUAL|STORED) GENERATED/.test(extra ?? ""),
    }));
  }

  async dependents({ schema, table }: TableRef): Promise<(TableRef & { isView: boolean })[]> {
    const rows = await this.run(`
      select distinct constraint_schema, table_name from information_schema.referential_constraints
      where unique_constraint_schema = ${literal(schema)} and referenced_table_name = ${literal(table)}`);
    return rows
      .map(([where, name]) => ({ schema: where ?? "", table: name ?? "", isView: false }))
      .filter((other) => other.schema !== schema || other.table !== table);
  }

  /** With autocommit off, a transaction is always open. A statement that makes, renames or drops a table commits it. */
  async begin(lock: string): Promise<void> {
    const granted = await this.run(`select get_lock(${literal(lock)}, ${LOCK_TIMEOUT_SECONDS})`);
    if (granted.join() !== "1") throw new PassingFault("Another run is still writing to this table.");
  }

  async rollBack(): Promise<void> {
    await this.run("rollback");
  }

  /** At the isolation level `serializable`, the first full scan does it. */
  async hold(): Promise<void> {}

  async interrupt(): Promise<void> {
    const other = connect(this.target);
    await run(other, `kill ${this.connection.threadId}`).finally(() => other.destroy());
  }

  async close(): Promise<void> {
    this.connection.destroy();
  }
}
