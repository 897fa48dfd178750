import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { literalGlob } from "@/engine/tables";
import { cell, type Extract, type Rejects } from "./extract";
import { checkRowSize, LIMITS } from "./limits";

const BUFFER_LENGTH = 2 ** 20;
/** Up to here, the cost of a query outweighs that of the cells. */
const SMALL_LENGTH = 2 ** 18;

type Cells = readonly (string | null | undefined)[];

/**
 * Carries rows of text from a parser into the database, by way of a scratch file or, if they are few, of memory. It need
 * not know how wide the table is until the last row has come.
 */
export class Staging {
  count = 0;
  private readonly file: string;
  private buffer = "";
  private longest = 0;
  private small: Cells[] | undefined = [];

  constructor(private readonly session: Session) {
    this.file = join(session.scratch, randomUUID());
  }

  add(cells: Cells): void {
    let line = JSON.stringify(cells);
    // Half of a surrogate pair, which JSON can spell and UTF-8 cannot.
    if (line.includes("\\ud")) line = JSON.stringify(cells.map((text) => text && Buffer.from(text).toString()));
    if (line.length > LIMITS.rowBytes) checkRowSize(cells.join("").length);
    this.longest = Math.max(this.longest, line.length);
    this.buffer += `{"cells":${line}}\n`;
    this.count++;
    if (this.buffer.length > SMALL_LENGTH || line.includes("\\u")) this.small = undefined;
    this.small?.push(cells);
    if (this.buffer.length > BUFFER_LENGTH) this.flush();
  }

  /** The values of each column, if the table is small. */
  values(width: number): Extract["values"] {
    const rows = this.small;
    return rows && Array.from({ length: width }, (_, index) => rows.map((cells) => cells[index] || null));
  }

  /** The rows so far, as a relation of `width` cells. It lasts until `dropStaged`. */
  async load(width: number): Promise<Sql> {
    if (this.small) return this.append(this.small, width);
    this.flush();
    const cells = Array.from({ length: width }, (_, index) => sql`nullif(cells[${index + 1}], '') as ${cell(index)}`);
    const table = await stage(
      this.session,
      sql`
      select ${joined(cells)}
      from read_json(${literalGlob(this.file)}, format = 'newline_delimited', columns = {cells: 'varchar[]'},
        hive_partitioning = false, maximum_object_size = ${BUFFER_LENGTH + 3 * this.longest})`,
    );
    await rm(this.file);
    return table;
  }

  private async append(rows: readonly Cells[], width: number): Promise<Sql> {
    const name = randomUUID();
    const columns = Array.from({ length: width }, (_, index) => sql`${cell(index)} varchar`);
    await create(this.session, ident(name), sql`(${joined(columns)})`);
    const appender = await this.session.db.connection.createAppender(name);
    for (const cells of rows) {
      for (let index = 0; index < width; index++) {
        const text = cells[index];
        if (text) appender.appendVarchar(text);
        else appender.appendNull();
      }
      appender.endRow();
    }
    appender.closeSync();
    return ident(name);
  }

  private flush(): void {
    appendFileSync(this.file, this.buffer);
    this.buffer = "";
  }
}

const staged = new WeakMap<Session["db"], Sql[]>();

/** Keeps a query's rows in the database, which spills them to disk if need be, until `dropStaged`. */
export function stage(session: Session, query: Sql): Promise<Sql> {
  return create(session, ident(randomUUID()), sql`as ${query}`);
}

async function create({ db }: Session, table: Sql, definition: Sql): Promise<Sql> {
  await db.run(sql`create temporary table ${table} ${definition}`);
  staged.set(db, [...(staged.get(db) ?? []), table]);
  return table;
}

/** Frees what has been staged in a database, so that a folder takes no more memory than its largest file. */
export async function dropStaged({ db }: Session): Promise<void> {
  for (const table of staged.get(db) ?? []) await db.run(sql`drop table ${table}`);
  staged.delete(db);
}

export class RejectList {
  private readonly staging: Staging;
  private first: Rejects["first"] | undefined;

  constructor(session: Session) {
    this.staging = new Staging(session);
  }

  add(line: number, reason: string, text: string): void {
    this.first ??= { line, reason };
    this.staging.add([String(line), reason, text]);
  }

  async load(): Promise<Rejects | undefined> {
    if (!this.first) return undefined;
    const rows = sql`(select c0::bigint as line, c1 as reason, c2 as text from ${await this.staging.load(3)})`;
    return { count: this.staging.count, first: this.first, rows };
  }
}
