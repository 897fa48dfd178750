import type { Table } from "@/core/table";
import { count } from "@/core/words";
import { appendArrays } from "@/engine/append-arrays";
import type { Workbench } from "@/engine/runner";
import { ident, type Sql, sql } from "@/engine/sql";
import { NO_PROPOSALS } from "../proposals";
import { donationsSql, findDonor } from "./donors";
import { type Encoding, encodingOf } from "./encoding";
import { readFrame } from "./frame";
import { Learner, type Model } from "./learner";
import { type ColumnReport, errorInWords, METHODS, type MethodName } from "./report";

/** In a schema of their own, so that they clash with no name in a user's query. */
export const FILLS = ident("sluice", "fills");
const SAMPLE = ident("sluice", "sample");
const GAPS = ident("sluice", "gaps");

/** So many rows are guessed at a time, which bounds the memory. */
const BATCH = 200_000;
const LARGE_TABLE = 100_000;
const LEAST_EFFORT = 0.25;

export interface FillOptions {
  readonly sampleSize: number;
  readonly method: MethodName | "best";
  readonly seed: number;
}

export const UNTOUCHED = { note: null, donor: null, method: null, unit: "share", errors: {}, tested: 0 } as const;

/** Fills one column at a time, as proposals in `FILLS`. A guess rests on the row as it came, never on another guess. */
export class Filler {
  private learning?: Promise<{ encodings: Encoding[]; learner: Learner }>;

  private constructor(
    private readonly bench: Workbench,
    private readonly table: Table,
    private readonly options: FillOptions,
  ) {}

  static async open(bench: Workbench, table: Table, options: FillOptions): Promise<Filler> {
    await bench.db.run(sql`create schema sluice; create table ${FILLS} as ${NO_PROPOSALS}`);
    return new Filler(bench, table, options);
  }

  /** `rows` are those of the table, as they came, whose cell in this column is empty and wanted. */
  async fill(column: string, rows: Sql): Promise<ColumnReport> {
    const { db } = this.bench;
    this.learning ??= this.study();
    const { encodings, learner } = await this.learning;
    await db.run(sql`create or replace table ${GAPS} as ${rows}`);
    const gaps = await db.number(sql`select count(*) from ${GAPS}`);
    const donor = this.options.method === "best" ? await this.copyFromDonors(column) : null;
    const left = gaps - (donor?.cells ?? 0);
    const report = { ...UNTOUCHED, column, gaps, donor, action: "filled" } as const;
    if (left === 0) return report;

    const encoding = encodings.find((each) => each.column === column);
    if (!encoding) {
      const note = `${count(left, "cell")} stayed empty: the column holds names, codes or too little to learn from.`;
      return { ...report, action: left === gaps ? "left" : "filled", note };
    }
    const allGaps = await db.number(
      sql`select count(*) from ${this.bench.tables.from(this.table)} where ${ident(column)} is null`,
    );
    // In a large table, learning is most of the work for a query that needs few of a column's gaps.
    const effort = this.table.rows > LARGE_TABLE ? Math.max(LEAST_EFFORT, Math.sqrt(gaps / allGaps)) : 1;
    const model = learner.learn(encodings.indexOf(encoding), { gaps: allGaps, effort }, this.options.method);
    await this.guess(encoding, encodings, model, left);
    return { ...report, method: model.method, errors: model.errors, tested: model.tested, unit: encoding.unit };
  }

  /** The sample depends on the rows' origins alone, so not on their order. */
  private async study(): Promise<{ encodings: Encoding[]; learner: Learner }> {
    const { bench, table, options } = this;
    const { db, tables } = bench;
    const order = sql`hash(_source, _key, ${options.seed})`;
    const share = Math.min(1, (1.1 * options.sampleSize) / table.rows);
    await db.run(sql`
      create table ${SAMPLE} as from ${tables.from(table)} where ${order} / pow(2, 64) <= ${share}
      order by ${order}, _source, _key limit ${options.sampleSize}`);
    const encodings: Encoding[] = [];
    for (const column of table.columns.filter(({ name }) => name !== table.key)) {
      const encoding = await encodingOf(db, SAMPLE, column);
      if (encoding) encodings.push(encoding);
    }
    const sample = encodings.length > 0 ? await readFrame(db, SAMPLE, encodings) : { size: 0, columns: [] };
    return { encodings, learner: new Learner(encodings, sample, options.seed) };
  }

  /** Takes the cells that it fills out of `GAPS`. */
  private async copyFromDonors(column: string): Promise<ColumnReport["donor"]> {
    const { db, tables } = this.bench;
    const donor = await findDonor(db, SAMPLE, this.table.columns, column);
    if (!donor) return null;
    const cells = await db.number(sql`
      insert into ${FILLS}
      select gaps._source, gaps._key, ${column}, given.v, ${`copy from rows with the same ${donor.column}`},
        ${`Other rows with this ${donor.column} hold it.`}, ${1 - donor.error}, true
      from ${GAPS} as gaps join ${donationsSql(tables.from(this.table), donor.column, column)} as given
        on given.k = ${ident("gaps", donor.column)}`);
    await db.run(sql`
      create or replace table ${GAPS} as
      from ${GAPS} anti join (select _source, _key from ${FILLS} where "column" = ${column}) using (_source, _key)`);
    return { ...donor, cells };
  }

  private async guess(encoding: Encoding, encodings: readonly Encoding[], model: Model, gaps: number): Promise<void> {
    const { db, signal } = this.bench;
    const error =
      model.tested > 0
        ? `, which on known cells is ${errorInWords(model.errors[model.method] ?? 0, encoding.unit)}`
        : "";
    for (let offset = 0; offset < gaps; offset += BATCH) {
      signal.throwIfAborted();
      const batch = sql`(from ${GAPS} limit ${BATCH} offset ${offset})`;
      const { values, confidences } = model.guess(await readFrame(db, batch, encodings));
      await appendArrays(db, "guesses", { value: values, confidence: confidences });
      await db.run(sql`
        insert into ${FILLS}
        select _source, _key, ${encoding.column}, ${encoding.decode(sql`value`)}, 'fill by estimate',
          ${`${METHODS[model.method]}${error}.`}, confidence, true
        from (select _source, _key from ${batch}) positional join guesses;
        drop table guesses`);
    }
  }
}
