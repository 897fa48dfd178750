import { UserError } from "@/core/errors";
import { type Column, columnNames, isOrigin, type Table } from "@/core/table";
import { quotedList } from "@/core/words";
import type { RunContext } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { asText, TEXT } from "../column-types";
import type { mapToTarget } from "./spec";

export type MapContext = RunContext<typeof mapToTarget.inputs>;

/** What one source gives to one target column. */
export interface Feed {
  readonly columns: readonly string[];
  readonly value: Sql;
  readonly type: string;
}

/** For each target column, in order, its feed from each source. */
export type Feeds = ReadonlyMap<string, ReadonlyMap<Table, Feed>>;

type Match = { source: string; column: string; target: string };

export async function readFeeds(context: MapContext): Promise<Feeds> {
  const { inputs, warn } = context;
  if (inputs.sources.length === 0) throw new UserError("There are no sources to map.");
  const sources = new Map(inputs.sources.map((table) => [table.name, table]));
  const parts = new Map(inputs.target?.columns.map(({ name }) => [name, new Map<Table, Column[]>()]));
  const strangers = new Set<string>();
  for (const match of await readMatches(context)) {
    const table = sources.get(match.source);
    if (!table) {
      strangers.add(match.source);
      continue;
    }
    const column = table.columns.find(({ name }) => name === match.column);
    if (!column)
      throw new UserError(`The matches name a column "${match.column}", which "${table.name}" does not have.`);
    if (isOrigin(match.target) || (inputs.target && !parts.has(match.target))) {
      throw new UserError(`The matches name a column "${match.target}", which the target does not have.`);
    }
    const bySource = parts.get(match.target) ?? new Map<Table, Column[]>();
    parts.set(match.target, bySource.set(table, [...new Set([...(bySource.get(table) ?? []), column])]));
  }
  if (strangers.size > 0)
    warn(`The matches for ${quotedList([...strangers])} are not used: no such source is connected.`);
  if (parts.size === 0) throw new UserError("No column is matched, so there is nothing to map. Check the matches.");
  return new Map(
    [...parts].map(([target, bySource]) => [
      target,
      new Map([...bySource].map(([table, columns]) => [table, feedOf(columns)])),
    ]),
  );
}

function readMatches({ db, tables, inputs: { matches } }: MapContext): Promise<Match[]> {
  const has = (name: string): boolean => columnNames(matches).includes(name);
  const order = [
    ...(has("target_position") ? [sql`target_position`] : []),
    sql`target`,
    ...(has("part") ? [sql`part`] : []),
  ];
  return db.rows<Match>(sql`
    select source::varchar as source, source_column::varchar as "column", target_column::varchar as target
    from ${tables.from(matches)} where target_column is not null order by ${joined(order)}, 1, 2`);
}

function feedOf(columns: readonly Column[]): Feed {
  const names = columns.map(({ name }) => name);
  const [only] = columns;
  if (only && columns.length === 1) return { columns: names, value: ident(only.name), type: only.type };
  const texts = columns.map(({ name, type }) => sql`nullif(trim(${asText(ident(name), type)}), '')`);
  return { columns: names, value: sql`nullif(concat_ws(' ', ${joined(texts)}), '')`, type: TEXT };
}
