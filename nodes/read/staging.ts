import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { literalGlob } from "@/engine/tables";
import { cell, type Rejects } from "./extract";
import { checkRowSize, LIMITS } from "./limits";

const BUFFER_LENGTH = 2 ** 20;

/**
 * Carries rows of text from a parser into the database, by way of a scratch file. Unlike an appender, it need not know
 * how wide the table is until the last row has come.
 */
export class Staging {
  count = 0;
  private readonly file: string;
  private buffer = "";
  private longest = 0;

  constructor(private readonly session: Session) {
    this.file = join(session.scratch, randomUUID());
  }

  add(cells: readonly (string | null | undefined)[]): void {
    let line = JSON.stringify(cells);
    // Half of a surrogate pair, which JSON can spell and UTF-8 cannot.
    if (line.includes("\\ud")) line = JSON.stringify(cells.map((text) => text && Buffer.from(text).toString()));
    if (line.length > LIMITS.rowBytes) checkRowSize(cells.join("").length);
    this.longest = Math.max(this.longest, line.length);
    this.buffer += `{"cells":${line}}\n`;
    this.count++;
    if (this.buffer.length > BUFFER_LENGTH) this.flush();
  }

  /** The rows so far, as a relation of `width` cells. It lasts until `dropStaged`. */
  async load(width: number): Promise<Sql> {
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

  private flush(): void {
    appendFileSync(this.file, this.buffer);
    this.buffer = "";
  }
}

const staged = new WeakMap<Session["db"], Sql[]>();

/** Keeps a query's rows in the database, which spills them to disk if need be, until `dropStaged`. */
export async function stage({ db }: Session, query: Sql): Promise<Sql> {
  const table = ident(randomUUID());
  await db.run(sql`create temporary table ${table} as ${query}`);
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
