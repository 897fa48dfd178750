import { pipeline } from "node:stream/promises";
import pg from "pg";
import { from as copyFrom } from "pg-copy-streams";
import { portOf } from "@/core/connection";
import { codeOf } from "@/core/errors";
import type { Column } from "@/core/table";
import {
  BATCH_ROWS,
  type BatchTaker,
  CONNECT_TIMEOUT_MS,
  type Driver,
  type ListedTable,
  LOCK_TIMEOUT_SECONDS,
  qualified,
  type Remote,
  type RemoteColumn,
  type ResultColumn,
  type TableRef,
  type TextRow,
} from "../remote";
import { type ServerTarget, tlsOptions } from "../tls";
import { duckdbType, postgresDialect } from "./dialect";

const { literal, quote } = postgresDialect;
const BYTEA = 17;

/** Fixes how values are spelled, whatever the server's and the role's own settings. */
const SESSION = `
  set timezone = 'UTC'; set datestyle = 'ISO'; set intervalstyle = 'postgres'; set extra_float_digits = 3;
  set bytea_output = 'hex'; set standard_conforming_strings = on; set client_encoding = 'UTF8';
  set lock_timeout = '${LOCK_TIMEOUT_SECONDS}s'; set cursor_tuple_fraction = 1`;

export const postgres: Driver<ServerTarget> = {
  async open(target, access) {
    const client = await connect(target);
    try {
      await client.query(SESSION);
      if (access === "read") await client.query("begin isolation level repeatable read, read only");
      const { rows } = await client.query(
        "select current_setting('server_version') as version, coalesce(current_schema(), 'public') as schema, pg_backend_pid() as pid",
      );
      return new PostgresRemote(client, target, `PostgreSQL ${rows[0].version}`, rows[0].schema, Number(rows[0].pid));
    } catch (error) {
      await client.end();
      throw error;
    }
  },
  judge(error) {
    // Lost connections, deadlocks, too many connections, a lock that was not granted, a server that stops or starts.
    if (error instanceof pg.DatabaseError)
      return /^(08|40|53300|55P03|57P0)/.test(codeOf(error) ?? "") ? "passing" : "lasting";
    return /Connection terminated|not queryable|timeout expired/.test(error.message) ? "passing" : undefined;
  },
};

async function connect(target: ServerTarget): Promise<pg.Client> {
  const client = new pg.Client({
    host: target.host,
    port: portOf(target),
    database: target.database,
    user: target.user,
    // A function, because given no password the driver would send one from the environment or from ~/.pgpass.
    password: (): string => target.password ?? "",
    ssl: tlsOptions(target) ?? false,
    application_name: "sluice",
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    types: { getTypeParser: (oid: number) => (text: string) => (oid === BYTEA ? text.slice(2) : text) },
  } as pg.ClientConfig);
  // The running or the next statement reports a lost connection.
  client.on("error", () => {});
  await client.connect().catch(async (error: unknown) => {
    await client.end();
    throw error;
  });
  return client;
}

class PostgresRemote implements Remote {
  readonly dialect = postgresDialect;

  constructor(
    private readonly client: pg.Client,
    private readonly target: ServerTarget,
    readonly version: string,
    readonly defaultSchema: string,
    private readonly pid: number,
  ) {}

  async run(text: string): Promise<TextRow[]> {
    return (await this.client.query({ text, rowMode: "array" })).rows;
  }

  async read(query: string, take: BatchTaker): Promise<ResultColumn[]> {
    // The extended protocol takes one statement, and a cursor takes only a query.
    await this.client.query({
      text: `declare sluice no scroll cursor for ${query}`,
      queryMode: "extended",
    } as pg.QueryConfig);
    for (;;) {
      const { rows, fields } = await this.client.query({ text: `fetch ${BATCH_ROWS} from sluice`, rowMode: "array" });
      await take(rows, fields.length);
      if (rows.length === BATCH_ROWS) continue;
      await this.run("close sluice");
      return fields.map(({ name, dataTypeID, dataTypeModifier }) => ({
        name,
        types: [duckdbType(dataTypeID, dataTypeModifier) ?? "VARCHAR"],
      }));
    }
  }

  async load(table: string, columns: readonly Column[], batches: AsyncIterable<readonly TextRow[]>): Promise<void> {
    const cell = (text: string | null, index: number): string =>
      text === null ? "" : columns[index]?.type === "BLOB" ? `\\x${text}` : `"${text.replaceAll('"', '""')}"`;
    async function* csv(): AsyncGenerator<string> {
      for await (const rows of batches) yield rows.map((row) => `${row.map(cell).join(",")}\n`).join("");
    }
    const names = columns.map(({ name }) => quote(name)).join(", ");
    await pipeline(csv, this.client.query(copyFrom(`copy ${table} (${names}) from stdin (format csv)`)));
    await this.run(`analyze ${table}`);
  }

  async tables(schema: string): Promise<ListedTable[]> {
    const rows = await this.run(`
      select relname, relkind from pg_class join pg_namespace n on n.oid = relnamespace
      where nspname = ${literal(schema)} and relkind in ('r', 'p', 'v', 'm', 'f') and not relispartition`);
    return rows.map(([name, kind]) => ({
      name: name ?? "",
      isView: kind === "v" || kind === "m",
      isTransactional: kind !== "f",
    }));
  }

  async columns(table: TableRef): Promise<RemoteColumn[]> {
    const rows = await this.run(`
      select attname, format_type(atttypid, atttypmod), coalesce(nullif(typbasetype, 0), atttypid),
        greatest(atttypmod, typtypmod), attgenerated <> '', attidentity = 'a',
        exists (select from pg_constraint where conrelid = attrelid and contype = 'p' and attnum = any(conkey))
      from pg_attribute join pg_type t on t.oid = atttypid
      where attrelid = ${this.oid(table)} and attnum > 0 and not attisdropped order by attnum`);
    return rows.map(([name, declared, oid, modifier, generated, fixed, primary]) => {
      const type = duckdbType(Number(oid), Number(modifier));
      return {
        name: name ?? "",
        declared: declared ?? "",
        type,
        fraction: type?.startsWith("TIME") && Number(modifier) >= 0 ? Number(modifier) : undefined,
        isPrimary: primary === "t",
        isGenerated: generated === "t",
        isFixed: fixed === "t",
      };
    });
  }

  async dependents(table: TableRef): Promise<(TableRef & { isView: boolean })[]> {
    const oid = this.oid(table);
    const rows = await this.run(`
      select nspname, relname, relkind in ('v', 'm') from pg_class c join pg_namespace n on n.oid = relnamespace
      where c.oid <> ${oid} and c.oid in (
        select conrelid from pg_constraint where confrelid = ${oid}
        union select ev_class from pg_depend join pg_rewrite r on r.oid = objid where refobjid = ${oid})`);
    return rows.map(([schema, name, isView]) => ({ schema: schema ?? "", table: name ?? "", isView: isView === "t" }));
  }

  async begin(lock: string): Promise<void> {
    await this.run(`select pg_advisory_lock(hashtextextended(${literal(lock)}, 0))`);
    await this.run("begin isolation level read committed");
  }

  async rollBack(): Promise<void> {
    await this.run("rollback and chain");
  }

  async hold(table: string): Promise<void> {
    await this.run(`lock table ${table} in share row exclusive mode`);
  }

  async interrupt(): Promise<void> {
    const other = await connect(this.target);
    await other.query(`select pg_terminate_backend(${this.pid})`).finally(() => other.end());
  }

  close(): Promise<void> {
    return this.client.end();
  }

  private oid(table: TableRef): string {
    return `${literal(qualified(this.dialect, table))}::regclass`;
  }
}
