import { isIntegerType, kindOf } from "@/core/column-kind";
import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { LONGEST_SEARCHED } from "../profile/describe-column";
import type { ColumnSummary, TableProfile, TableSummary } from "../profile/report";
import type { Scanned } from "./searcher";
import type { Cells, IndexedColumn, ValueIndex } from "./value-index";
import { UNSPACED } from "./words";

const CELLS_OF_A_KIND = 3;

/** A table's text and whole numbers, as far as its profile lists them and there is room. */
export interface Contents {
  readonly columns: readonly IndexedColumn[];
  /** The columns that hold more than is indexed. */
  readonly sampled: readonly ColumnSummary[];
}

/** Indexes up to `room` characters, shared evenly among the columns that need them. UUIDs would only fill the lexicon. */
export function indexContents(profile: TableProfile, summary: TableSummary, index: ValueIndex, room: number): Contents {
  const searched = profile.columns
    .filter(({ type }) => kindOf(type) === "text" || isIntegerType(type))
    .sort((a, b) => a.values.length * a.meanLength - b.values.length * b.meanLength);
  const columns: IndexedColumn[] = [];
  const sampled = new Set<string>();
  let left = room;
  for (const [place, { column, meaning, values, distinct }] of searched.entries()) {
    const fitting = meaning === "uuid" ? [] : within(values, left / (searched.length - place));
    const indexed = index.encode({ column, values: fitting });
    columns.push(indexed);
    left -= indexed.text.length;
    const isCut = fitting.length < distinct || fitting.some(({ length }) => length >= LONGEST_SEARCHED);
    if (isCut || !indexed.hasEveryWord) sampled.add(column);
  }
  return { columns, sampled: summary.columns.filter(({ column }) => sampled.has(column)) };
}

function within(values: readonly string[], room: number): readonly string[] {
  let used = 0;
  const end = values.findIndex(({ length }) => {
    used += length;
    return used > room;
  });
  return end < 0 ? values : values.slice(0, end);
}

/** A column that may hold words of a search beyond those that are indexed. */
export interface Lead {
  readonly table: Table;
  readonly column: string;
  readonly words: readonly string[];
  /** Set for a run of whole numbers with no gaps, which holds the words for certain. */
  readonly isSure: boolean;
}

export function leadsIn(table: Table, { sampled }: Contents, all: readonly string[]): Lead[] {
  return sampled.flatMap(({ column, type, least, greatest, distinct }) => {
    const [from, to] = [Number(least), Number(greatest)];
    const isInRange = (word: string): boolean =>
      /^(0|[1-9]\d*)$/.test(word) && Number(word) >= from && Number(word) <= to;
    const words = isIntegerType(type) ? all.filter(isInRange) : all;
    const isSure = isIntegerType(type) && Number.isSafeInteger(to) && to - from + 1 === distinct;
    return words.length > 0 ? { table, column, words, isSure } : [];
  });
}

/** The cells that leads hold for certain. */
export function sureCells(leads: readonly Lead[]): Scanned {
  return leads
    .filter(({ isSure }) => isSure)
    .map(({ table, column, words }) => ({ table: table.name, columns: [{ column, values: words }] }));
}

/** Follows leads through the data, for the words exactly as they are spelt. */
export async function scan(session: Session, leads: readonly Lead[], signal?: AbortSignal): Promise<Scanned> {
  const scanned = [...sureCells(leads)];
  for (const lead of leads.filter(({ isSure }) => !isSure)) {
    signal?.throwIfAborted();
    scanned.push({ table: lead.table.name, columns: [await matchingCells(session, lead)] });
  }
  return scanned;
}

/** The shortest few cells for each set of the words that occurs. */
async function matchingCells({ db, tables }: Session, { table, column, words }: Lead): Promise<Cells> {
  const plain = sql`strip_accents(lower(value))`;
  const rows = await db.rows<{ value: string }>(sql`
    select value, [${joined(words.map((word) => holds(plain, [word])))}] as held
    from (
      select distinct value from (select ${ident(column)}::varchar as value from ${tables.from(table)})
      where ${holds(plain, words)}
    )
    qualify row_number() over (partition by held order by length(value), value) <= ${CELLS_OF_A_KIND}
    order by value`);
  return { column, values: rows.map(({ value }) => value) };
}

/** Words are letters and digits alone, so they need no escaping. */
function holds(text: Sql, words: readonly string[]): Sql {
  const patterns = words.map((word) => (UNSPACED.test(word) ? word : `(^|[^\\pL\\pN])${word}($|[^\\pL\\pN])`));
  return sql`regexp_matches(nfc_normalize(${text}), ${patterns.join("|")})`;
}
