import type { Database } from "@/engine/database";
import { joined, type Sql, sql } from "@/engine/sql";
import { cell, type Extract } from "../extract";

const SAMPLE_ROWS = 200;
/** The time to plan a query grows faster than its length. */
const MEASURES_A_QUERY = 300;

interface Request {
  readonly aggregate: Sql;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** Measures a whole table. Each column asks its own questions, and all that are asked together share one scan. */
export class Survey {
  private readonly held: ReadonlyMap<string, readonly (string | null)[]>;
  private waiting: Request[] = [];
  private running: Promise<void> = Promise.resolve();

  constructor(
    private readonly db: Database,
    private readonly rows: Sql,
    private readonly values?: Extract["values"],
  ) {
    this.held = new Map(values?.map((cells, index) => [cell(index).text, cells]));
  }

  /** Every value of a column that is not null, if the table is small and `value` is one of its cells as it stands. */
  known(value: Sql): string[] | undefined {
    return this.held.get(value.text)?.filter((text) => text !== null);
  }

  /** The first few values of each column, as text. */
  async sample(): Promise<(string | null)[][]> {
    if (this.values) return this.values.map((cells) => cells.slice(0, SAMPLE_ROWS));
    const first = sql`select columns(*)::varchar from ${this.rows} limit ${SAMPLE_ROWS}`;
    return (await this.db.connection.runAndReadAll(first.text)).getColumns() as (string | null)[][];
  }

  /** The value of an aggregate; null counts as 0, and true as 1. */
  async number(aggregate: Sql): Promise<number> {
    return Number(await this.measure(aggregate));
  }

  /** Whether a condition holds for every row where `value` is not null. */
  async holds(value: Sql, condition: Sql): Promise<boolean> {
    return (await this.measure(sql`bool_or(${value} is not null and (${condition}) is not true)`)) !== true;
  }

  /** One of the values for which a condition holds. */
  async example(value: Sql, condition: Sql): Promise<string> {
    return String(await this.measure(sql`min(if(${condition}, ${value}, null))`));
  }

  private measure(aggregate: Sql): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.waiting.push({ aggregate, resolve, reject }) > 1) return;
      setImmediate(() => {
        this.running = this.running.then(() => this.scan());
      });
    });
  }

  /** Answers only once all the queries have ended, so that the questions which follow are asked together too. */
  private async scan(): Promise<void> {
    const requests = this.waiting.splice(0);
    try {
      const values: unknown[] = [];
      for (let from = 0; from < requests.length; from += MEASURES_A_QUERY) {
        const aggregates = requests.slice(from, from + MEASURES_A_QUERY).map(({ aggregate }) => aggregate);
        const read = await this.db.connection.runAndReadAll(sql`select ${joined(aggregates)} from ${this.rows}`.text);
        values.push(...(read.getRows()[0] ?? []));
      }
      for (const [index, { resolve }] of requests.entries()) resolve(values[index]);
    } catch (error) {
      for (const { reject } of requests) reject(error);
    }
  }
}
