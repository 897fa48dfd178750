import { createHash } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { isFloatType, isIntegerType } from "@/core/column-kind";
import { UserError } from "@/core/errors";
import type { Column } from "@/core/table";
import {
  BATCH_ROWS,
  type BatchTaker,
  type Driver,
  type ListedTable,
  type Remote,
  type RemoteColumn,
  type ResultColumn,
  type TableRef,
  type TextRow,
} from "../remote";
import { duckdbType, isDeclaredDecimal, resultTypes, sqliteDialect } from "./dialect";

type Value = string | number | bigint | Buffer | null;

const { literal, quote } = sqliteDialect;
const BUSY_TIMEOUT_MS = 30_000;
const PLAIN_DIGITS = new Intl.NumberFormat("en-US", { useGrouping: false, maximumSignificantDigits: 17 });

export const sqlite: Driver<{ readonly file: string }> = {
  async open({ file }, access) {
    if (access === "write") mkdirSync(dirname(file), { recursive: true });
    else if (!existsSync(file)) throw new UserError(`There is no file "${file}". The first write makes it.`);
    const database = new Sqlite(file, { readonly: access === "read", timeout: BUSY_TIMEOUT_MS }).defaultSafeIntegers();
    database.function("sluice_hash", { varargs: true, deterministic: true, directOnly: true }, hashValues);
    database.aggregate<bigint>("sluice_sum", {
      start: 0n,
      step: (sum, hash) => sum + BigInt(`0x${hash}`),
      result: (sum) => sum.toString(),
    });
    // Views and triggers go on naming a table that is swapped for another, and do not follow the old one.
    database.exec(access === "read" ? "begin" : "pragma foreign_keys = on; pragma legacy_alter_table = on");
    return new SqliteRemote(database);
  },
  judge(error) {
    if (error instanceof Sqlite.SqliteError) return /^SQLITE_(BUSY|LOCKED)/.test(error.code) ? "passing" : "lasting";
    return /^The supplied SQL string|parameter/.test(error.message) ? "lasting" : undefined;
  },
};

function kindOf(value: NonNullable<Value>): string {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? "integer" : "long";
  return typeof value === "string" ? "text" : typeof value === "number" ? "real" : "bytes";
}

function asText(value: Value): string | null {
  return Buffer.isBuffer(value) ? value.toString("hex") : (value?.toString() ?? null);
}

function hashValues(...values: unknown[]): string {
  const spelled = (values as Value[]).map((value) => (value === null ? null : [kindOf(value), asText(value)]));
  return createHash("sha256").update(JSON.stringify(spelled)).digest("hex").slice(0, 32);
}

function asValue(text: string | null, type: string): Value {
  if (text === null) return null;
  if (type === "BLOB") return Buffer.from(text, "hex");
  if (type === "BOOLEAN" || (isIntegerType(type) && type !== "UBIGINT")) return BigInt(text);
  // SQLite would turn a NaN into null.
  if (isFloatType(type) && !text.endsWith("nan")) return Number(text.replace("inf", "Infinity"));
  return type === "TIMESTAMP WITH TIME ZONE" ? `${text}Z` : text;
}

class SqliteRemote implements Remote {
  readonly dialect = sqliteDialect;
  readonly defaultSchema = "main";

  constructor(private readonly database: Sqlite.Database) {}

  get version(): string {
    return `SQLite ${this.database.prepare("select sqlite_version()").pluck().get()}`;
  }

  async run(text: string): Promise<TextRow[]> {
    const statement = this.database.prepare<[], Value[]>(text);
    if (statement.reader)
      return statement
        .raw()
        .all()
        .map((row) => row.map(asText));
    statement.run();
    return [];
  }

  async read(query: string, take: BatchTaker): Promise<ResultColumn[]> {
    const statement = this.database.prepare<[], Value[]>(query);
    if (!statement.reader || !statement.readonly) throw new UserError("The query must be one SELECT that gives rows.");
    const columns = statement.columns().map(({ name, type }) => ({
      name,
      declared: type ?? "",
      isDecimal: isDeclaredDecimal(type ?? ""),
      seen: new Set<string>(),
    }));
    const batch: TextRow[] = [];
    for (const row of statement.raw().iterate()) {
      batch.push(
        row.map((value, index) => {
          if (value !== null) columns[index]?.seen.add(kindOf(value));
          const needsDigits = typeof value === "number" && columns[index]?.isDecimal && String(value).includes("e");
          return needsDigits ? PLAIN_DIGITS.format(value) : asText(value);
        }),
      );
      if (batch.length < BATCH_ROWS) continue;
      await take(batch.splice(0), columns.length);
      await breathe();
    }
    await take(batch, columns.length);
    return columns.map(({ name, declared, seen }) => ({ name, types: resultTypes(declared, seen) }));
  }

  async load(table: string, columns: readonly Column[], batches: AsyncIterable<readonly TextRow[]>): Promise<void> {
    const names = columns.map(({ name }) => quote(name)).join(", ");
    const insert = this.database.prepare(
      `insert into ${table} (${names}) values (${columns.map(() => "?").join(", ")})`,
    );
    for await (const rows of batches) {
      for (const row of rows) insert.run(columns.map(({ type }, index) => asValue(row[index] ?? null, type)));
    }
  }

  async tables(schema: string): Promise<ListedTable[]> {
    const rows = await this.run(`
      select name, type from pragma_table_list
      where schema = ${literal(schema)} and type <> 'shadow' and substr(name, 1, 7) <> 'sqlite_'`);
    return rows.map(([name, type]) => ({ name: name ?? "", isView: type === "view", isTransactional: true }));
  }

  async columns({ table }: TableRef): Promise<RemoteColumn[]> {
    const rows = await this.run(
      `select name, type, pk, hidden from pragma_table_xinfo(${literal(table)}, 'main') where hidden <> 1`,
    );
    return rows.map(([name, declared, primary, hidden]) => ({
      name: name ?? "",
      declared: declared ?? "",
      type: duckdbType(declared ?? ""),
      isPrimary: primary !== "0",
      isGenerated: hidden !== "0",
    }));
  }

  async dependents({ schema, table }: TableRef): Promise<(TableRef & { isView: boolean })[]> {
    const rows = await this.run(`
      select distinct child.name from sqlite_schema as child, pragma_foreign_key_list(child.name) as link
      where child.type = 'table' and link."table" = ${literal(table)} collate nocase and child.name <> ${literal(table)}`);
    return rows.map(([name]) => ({ schema, table: name ?? "", isView: false }));
  }

  async begin(): Promise<void> {
    this.database.exec("begin immediate");
  }

  async rollBack(): Promise<void> {
    if (this.database.inTransaction) this.database.exec("rollback");
    await this.begin();
  }

  /** The transaction holds the whole file. */
  async hold(): Promise<void> {}

  /** Statements run on this thread, so none is running when this is called. */
  async interrupt(): Promise<void> {}

  async close(): Promise<void> {
    this.database.close();
  }
}
