import { assignOneToOne } from "@/algorithms/assignment";
import { nameLikeness } from "@/core/edits/remap";
import { bareName, isSameTellingName } from "@/core/precedent";
import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { idents, sql } from "@/engine/sql";
import type { Store } from "@/engine/store";
import { recent } from "./recent";

const ROWS = 500;
const MOST_COLUMNS = 100;
const LONGEST_VALUE = 40;
const MOST_REMEMBERED = 200;

export interface ColumnPortrait {
  readonly name: string;
  readonly values: ReadonlySet<string>;
  readonly isUnique: boolean;
  /** The share of its distinct values that have each pattern. */
  readonly patterns: ReadonlyMap<string, number>;
}

/** A table as its first rows show it. Once those have been cleared from the cache, only its columns' names are left. */
export type Portrait = readonly ColumnPortrait[];

const remembered = recent<Portrait>(MOST_REMEMBERED);

export async function portraitOf({ db, tables }: Session, store: Store, table: Table): Promise<Portrait> {
  const names = table.columns.slice(0, MOST_COLUMNS).map(({ name }) => name);
  if (names.length === 0 || !(await store.has(table.digest))) return names.map((name) => columnPortrait(name, []));
  return remembered(table.digest, async () => {
    const first = sql`
      select left(columns(*)::varchar, ${LONGEST_VALUE})
      from (select ${idents(names)} from ${tables.from(table)} limit ${ROWS})`;
    const cells = (await db.connection.runAndReadAll(first.text)).getColumns() as (string | null)[][];
    return names.map((name, index) => columnPortrait(name, cells[index] ?? []));
  });
}

function columnPortrait(name: string, cells: readonly (string | null)[]): ColumnPortrait {
  const values = new Set(cells.flatMap((cell) => cell?.trim().toLowerCase() || []));
  const patterns = new Map<string, number>();
  for (const value of values) {
    const pattern = value.includes("@") ? "@" : value.replace(/\p{L}+( \p{L}+)*/gu, "a").replace(/\d+/g, "9");
    patterns.set(pattern, (patterns.get(pattern) ?? 0) + 1 / values.size);
  }
  return { name, values, patterns, isUnique: values.size === cells.length && cells.length > 1 };
}

/** The share of the smaller column's values that the other has. Plain numbers do not count: all columns of them overlap. */
export function sharedValues(one: ColumnPortrait, other: ColumnPortrait): number {
  const [fewer, more] = one.values.size <= other.values.size ? [one, other] : [other, one];
  if (fewer.values.size < 3 || (fewer.patterns.get("9") ?? 0) > 0.5) return 0;
  let shared = 0;
  for (const value of fewer.values) if (more.values.has(value)) shared++;
  return shared / fewer.values.size;
}

/** From 0 to 1. A name such as `id` pairs two columns, but does little to make their tables alike. */
function likeness(one: ColumnPortrait, other: ColumnPortrait): number {
  const shared = [...one.patterns].map(([pattern, share]) => ({
    pattern,
    share: Math.min(share, other.patterns.get(pattern) ?? 0),
  }));
  const form = shared.reduce((sum, { share }) => sum + share, 0);
  const values = form > 0 ? sharedValues(one, other) : 0;
  if (isSameTellingName(one.name, other.name)) return 0.7 + 0.3 * form;
  if (bareName(one.name) === bareName(other.name)) return values >= 0.2 ? 1 : 0.4;
  if (form < 0.5) return 0;
  const name = nameLikeness(one.name, other.name);
  const isPeculiar = shared.some(({ pattern, share }) => share >= 0.7 && (pattern === "@" || pattern.length >= 5));
  return Math.max(
    values >= 0.3 ? 0.5 + 0.4 * values : 0,
    name >= 0.5 ? 0.7 * name : 0,
    isPeculiar ? 0.35 + 0.3 * name : 0,
  );
}

export interface Resemblance {
  /** From 0 to 1, and 0 for tables that are not alike. */
  readonly score: number;
  /** For each column of the first table that has one, its counterpart in the second. */
  readonly counterparts: ReadonlyMap<string, string>;
}

const LEAST_RESEMBLANCE = 0.45;

export function resemblance(one: Portrait, other: Portrait): Resemblance {
  const gains = one.map((column) => other.map((candidate) => likeness(column, candidate)));
  const pairs = assignOneToOne(gains).flatMap((chosen, index) => {
    const [from, to] = [one[index], other[chosen]];
    return from && to ? { from: from.name, to: to.name, gain: gains[index]?.[chosen] ?? 0 } : [];
  });
  const score = (2 * pairs.reduce((sum, { gain }) => sum + gain, 0)) / (one.length + other.length);
  return {
    score: score >= LEAST_RESEMBLANCE ? score : 0,
    counterparts: new Map(pairs.map(({ from, to }) => [from, to])),
  };
}
