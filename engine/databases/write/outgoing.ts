import { isFloatType, kindOf } from "@/core/column-kind";
import { UserError } from "@/core/errors";
import type { Column, Table } from "@/core/table";
import { count, quotedList } from "@/core/words";
import { digestJson } from "../../digest";
import type { Workbench } from "../../runner";
import { ident, idents, joined, raw, type Sql, sql } from "../../sql";
import { findNamed } from "../catalog";
import { ANY_DECIMAL, type Remote, type RemoteColumn, type TextRow } from "../remote";
import { spells } from "../spellings";

/** One of our columns, on its way into one of the destination's. */
interface Route {
  readonly from: Column;
  readonly to: RemoteColumn;
  /** The DuckDB type that its values take. */
  readonly type: string;
}

/** The rows to be written. */
export class Outgoing {
  readonly columns: readonly Column[];
  private readonly rows: Sql;

  constructor(
    private readonly bench: Workbench,
    readonly table: Table,
    withOrigin: boolean,
  ) {
    const origin = withOrigin ? ["_source", "_key"].map((name) => ({ name, type: "VARCHAR" })) : [];
    const columns = [...table.columns, ...origin];
    // No database here has DuckDB's lists and structures.
    const isNested = (type: string): boolean => /\]$|^(STRUCT|MAP|UNION)\(/.test(type);
    const cells = columns.map(({ name, type }) =>
      isNested(type) ? sql`to_json(${ident(name)}) as ${ident(name)}` : ident(name),
    );
    this.columns = columns.map(({ name, type }) => ({ name, type: isNested(type) ? "JSON" : type }));
    this.rows = sql`(select ${joined(cells)} from ${bench.tables.from(table)})`;
  }

  /** The same for the same cells, in whatever order the rows are and wherever they came from. */
  async digest(): Promise<string> {
    const names = this.columns.map(({ name }) => name).sort();
    const cells = joined(names.map((name) => sql`${ident(name)}::varchar`));
    const sums = await this.bench.db.rows<never>(
      sql`select count(*), sum(md5_number_lower(to_json([${cells}]))) as sum from ${this.rows}`,
    );
    return digestJson([names, sums.flatMap(Object.values)]);
  }

  async checkKeys(keys: readonly string[]): Promise<void> {
    const gaps = joined(
      keys.map((name) => sql`${ident(name)} is null`),
      " or ",
    );
    const empty = await this.bench.db.number(sql`select count(*) from ${this.rows} where ${gaps}`);
    if (empty > 0)
      throw new UserError(`The key ${quotedList(keys)} is empty in ${count(empty, "row")}. Nothing was written.`);
    const [repeat] = await this.bench.db.rows<{ value: string }>(
      sql`select concat_ws(', ', ${idents(keys)}) as value from ${this.rows} group by ${idents(keys)} having count(*) > 1 order by 1 limit 1`,
    );
    if (repeat)
      throw new UserError(
        `The key ${quotedList(keys)} holds "${repeat.value}" more than once. Remove the duplicates first.`,
      );
  }

  /** Pairs our columns with a table's, and refuses if that table would round, cut or misread any value. */
  async routesInto(table: string, columns: readonly RemoteColumn[]): Promise<Route[]> {
    const routes: Route[] = [];
    for (const from of this.columns) {
      const to = findNamed(columns, from.name);
      if (!to || to.isGenerated) {
        const fault = to ? `works out "${to.name}" by itself` : `has no column "${from.name}"`;
        throw new UserError(`The table "${table}" ${fault}. Rename or remove that column here, or change the table.`);
      }
      const route = { from, to, type: to.type && to.type !== ANY_DECIMAL ? to.type : from.type };
      const [misfit] = await this.bench.db.rows<{ value: string }>(sql`
        select left(${ident(from.name)}::varchar, 80) as value from ${this.rows}
        where ${ident(from.name)} is not null and not coalesce(${survives(route)}, false) limit 1`);
      if (misfit) {
        throw new UserError(
          `The column "${to.name}" of "${table}" is ${to.declared}, which cannot hold "${misfit.value}" exactly. Parse or round it first, or change the table.`,
        );
      }
      routes.push(route);
    }
    return routes;
  }

  async send(remote: Remote, table: string, routes: readonly Route[]): Promise<void> {
    const columns = routes.map(({ to, type }) => ({ name: to.name, type }));
    await remote.load(table, columns, this.batches(routes));
  }

  private async *batches(routes: readonly Route[]): AsyncGenerator<TextRow[]> {
    const { db, signal, progress } = this.bench;
    const result = await db.connection.stream(sql`select ${joined(routes.map(asText))} from ${this.rows}`.text);
    let sent = 0;
    try {
      for await (const rows of result.yieldRows()) {
        signal.throwIfAborted();
        yield rows as TextRow[];
        sent += rows.length;
        progress(`Sent ${count(sent, "row")}.`, sent / this.table.rows);
      }
    } finally {
      result.closeSync();
    }
    // A stream that fails on the way just ends.
    if (sent !== this.table.rows) throw new Error(`Only ${count(sent, "row")} could be read. Nothing was written.`);
  }
}

function survives({ from, to, type }: Route): Sql {
  const cell = ident(from.name);
  const converted = sql`try_cast(${cell} as ${raw(type)})`;
  const step = 10 ** (6 - (to.fraction ?? 6));
  const keepsFraction = step > 1 ? sql`microsecond(${converted}) % ${step} = 0` : true;
  if (type === from.type || type === "VARCHAR") return sql`${keepsFraction}`;
  if (from.type === "VARCHAR") return sql`${spells(cell, type)} and ${keepsFraction}`;
  // By way of its digits, so that 0.1 counts as fitting a float.
  const back = isFloatType(type) && kindOf(from.type) === "number" ? sql`${converted}::varchar` : converted;
  return sql`try_cast(${back} as ${raw(from.type)}) = ${cell} and ${keepsFraction}`;
}

/** Every connection works in UTC, so a moment needs no zone. */
function asText({ from, type }: Route): Sql {
  const cell = ident(from.name);
  const value = from.type === "FLOAT" && type === "DOUBLE" ? sql`${cell}::varchar::double` : sql`${cell}::${raw(type)}`;
  if (type === "BLOB") return sql`hex(${value})`;
  if (type === "BOOLEAN") return sql`${value}::int::varchar`;
  return type === "TIMESTAMP WITH TIME ZONE" ? sql`${value}::timestamp::varchar` : sql`${value}::varchar`;
}
