import { type Column, columnNames, type Table } from "@/core/table";
import { count, quotedList } from "@/core/words";
import { defineRunner } from "@/engine/runner";
import { ident, joined, raw, type Sql, sql } from "@/engine/sql";
import { converted } from "../column-types";
import { type Feeds, readFeeds } from "./feeds";
import { reconcileType } from "./reconcile";
import type { MappingReport } from "./report";
import { mapToTarget } from "./spec";

const MOST_WARNINGS = 5;

export const runner = defineRunner(mapToTarget, {
  async run(context) {
    const { id, tables, inputs, warn } = context;
    const feeds = await readFeeds(context);
    const columns: Column[] = [];
    for (const [name, bySource] of feeds) columns.push({ name, type: await reconcileType(context, name, bySource) });

    const selects = inputs.sources.map(
      (source) =>
        sql`select ${joined(columns.map((column) => cell(feeds, source, column)))}, _source, _key from ${tables.from(source)}`,
    );
    const table = await tables.write(joined(selects, " union all "), {
      name: id,
      key: keptKey(feeds, inputs.sources),
      // Two branches of one source can hold the same record.
      keysRepeat: inputs.sources.length > 1,
    });

    const report: MappingReport = {
      columns: columns.map((column) => ({
        ...column,
        sources: [...(feeds.get(column.name)?.keys() ?? [])].map(({ name }) => name),
      })),
      unused: inputs.sources
        .map((source) => ({ source: source.name, columns: unusedColumns(feeds, source) }))
        .filter((unused) => unused.columns.length > 0),
    };
    warnOfGaps(report, warn);
    return { outputs: { table }, report };
  },
});

function cell(feeds: Feeds, source: Table, { name, type }: Column): Sql {
  const feed = feeds.get(name)?.get(source);
  return sql`${feed ? converted(feed.value, feed.type, type) : sql`null::${raw(type)}`} as ${ident(name)}`;
}

/** A lone source's key still names its records. */
function keptKey(feeds: Feeds, [source, ...others]: readonly Table[]): string | undefined {
  if (!source || others.length > 0) return undefined;
  return [...feeds].find(([, bySource]) => bySource.get(source)?.columns.every((name) => name === source.key))?.[0];
}

function unusedColumns(feeds: Feeds, source: Table): string[] {
  const used = new Set([...feeds.values()].flatMap((bySource) => bySource.get(source)?.columns ?? []));
  return columnNames(source).filter((name) => !used.has(name) && name !== source.key);
}

function warnOfGaps({ columns, unused }: MappingReport, warn: (message: string) => void): void {
  for (const { source, columns: names } of unused.slice(0, MOST_WARNINGS)) {
    warn(`The target has no place for ${quotedList(names)} of "${source}".`);
  }
  if (unused.length > MOST_WARNINGS)
    warn(`Columns also go unused in ${count(unused.length - MOST_WARNINGS, "other source")}.`);
  const empty = columns.filter(({ sources }) => sources.length === 0).map(({ name }) => name);
  if (empty.length > 0) warn(`No source feeds ${quotedList(empty)}.`);
}
