import { columnNames } from "@/core/table";
import { count, quotedList } from "@/core/words";
import { defineRunner } from "@/engine/runner";
import { type Sql, sql } from "@/engine/sql";
import { like } from "@/engine/tables";
import { runUserSql } from "@/engine/user-sql";
import { applyProposals } from "../proposals";
import { FILLS, Filler } from "./filler";
import { DROPPED, fillAsNeeded } from "./plan";
import { everything, needsOf } from "./query-needs";
import type { ColumnReport, ImputeReport } from "./report";
import { impute } from "./spec";

/** How many rows the methods learn from, at the lowest and the highest quality. */
const [LEAST_SAMPLE, MOST_SAMPLE] = [2000, 20_000];

export const runner = defineRunner(impute, {
  async run(context) {
    const { db, tables, inputs, settings, seed, warn } = context;
    const { table } = inputs;
    const { query, method, quality } = settings;
    const sampleSize = Math.round(LEAST_SAMPLE + quality * (MOST_SAMPLE - LEAST_SAMPLE));
    const filler = await Filler.open(context, table, { sampleSize, method, seed });
    const needs = query === undefined ? everything(table) : await needsOf(context, table, query);
    const columns = settings.columns.length > 0 ? settings.columns : columnNames(table);
    const plan = { needs, columns, quality: query === undefined ? 1 : quality };
    const fill = (): Promise<ColumnReport[]> => fillAsNeeded(context, table, filler, plan);
    const done = await (query === undefined ? fill() : runUserSql(db, "The query", fill));

    const left = done.filter(({ action }) => action === "left").map(({ column }) => column);
    if (left.length > 0) warn(`The gaps in ${quotedList(left)} stay: names, codes and free text cannot be estimated.`);
    const isDropped = sql`(_source, _key) in (select _source, _key from ${DROPPED})`;
    const dropped = await tables.write(sql`from ${tables.from(table)} where ${isDropped}`, {
      ...like(table),
      sort: true,
    });
    if (dropped.rows > 0) warn(`${count(dropped.rows, "incomplete row")} went to "dropped", to save time.`);
    const kept = (rows: Sql): Sql => sql`from ${rows} where not ${isDropped}`;
    const { outputs, report } = await applyProposals(context, table, kept(FILLS), {
      ask: false,
      finish: dropped.rows > 0 ? kept : undefined,
    });
    return { outputs: { ...outputs, dropped }, report: { changes: report, columns: done } satisfies ImputeReport };
  },
});
