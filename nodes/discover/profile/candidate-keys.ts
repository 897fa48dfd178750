import { kindOf } from "@/core/column-kind";
import type { Session } from "@/engine/session";
import { idents, joined, sql } from "@/engine/sql";
import { isMeasure } from "../key-names";
import type { ColumnProfile, ColumnSummary } from "./report";
import type { Stored, Tally } from "./tally";

const MOST_PARTS = 8;
const MOST_TRIED = 16;
const MOST_KEPT = 3;
/** A set of columns that would be unique anyway is no finding: chance must predict at least this many repeats. */
const SURPRISE = 2;

export function isUnique({ rows, nulls, distinct }: ColumnSummary): boolean {
  return distinct > 0 && distinct === rows - nulls;
}

/** The least sets of up to three columns that are filled in every row and never repeat. */
export async function candidateKeys(
  session: Session,
  table: Stored,
  columns: readonly ColumnProfile[],
  tallies: readonly Tally[],
): Promise<string[][]> {
  const usable = columns.filter(
    (column) =>
      column.nulls + column.empty === 0 &&
      column.meaning !== "prose" &&
      (kindOf(column.type) !== "number" || column.whole),
  );
  const singles = usable.filter(isUnique).sort((a, b) => b.keyScore - a.keyScore);
  const parts = usable
    .filter((column) => !isUnique(column) && column.distinct > 1 && !isMeasure(column.column))
    .slice(0, MOST_PARTS);
  const isWorthTrying = (set: readonly ColumnProfile[]): boolean => {
    const room = set.reduce((product, { distinct }) => product * distinct, 1);
    const leads = set.every((column) => columns.indexOf(column) <= set.length);
    return room >= table.rows && (leads || (table.rows * (table.rows - 1)) / 2 / room >= SURPRISE);
  };
  let several = await uniqueSets(session, table, tallies, combinations(parts, 2).filter(isWorthTrying));
  if (singles.length + several.length === 0) {
    several = await uniqueSets(session, table, tallies, combinations(parts, 3).filter(isWorthTrying));
  }
  return [...singles.map(({ column }) => [column]), ...several.slice(0, MOST_KEPT)];
}

/** Those that reach least far to the right come first. */
function combinations<T>(items: readonly T[], size: number): T[][] {
  if (size === 0) return [[]];
  return items.flatMap((last, place) => combinations(items.slice(0, place), size - 1).map((rest) => [...rest, last]));
}

async function uniqueSets(
  { db, tables }: Session,
  table: Stored,
  tallies: readonly Tally[],
  sets: readonly ColumnProfile[][],
): Promise<string[][]> {
  const tried = sets.slice(0, MOST_TRIED).map((set) => set.map(({ column }) => column));
  if (tried.length === 0) return [];
  if (tallies.every(({ cells }) => cells)) {
    const cells = new Map(tallies.map((tally) => [tally.figures.column, tally.cells ?? []]));
    return tried.filter((names) => neverRepeat(names.map((name) => cells.get(name) ?? [])));
  }
  const counts = tried.map((names) => sql`count(distinct hash(${idents(names)}))::double`);
  const [found] = await db.rows<{ counts: number[] }>(
    sql`select [${joined(counts)}] as counts from ${tables.from(table)}`,
  );
  return tried.filter((_, place) => found?.counts[place] === table.rows);
}

function neverRepeat(columns: readonly (readonly (string | null)[])[]): boolean {
  const seen = new Set<string>();
  return (columns[0] ?? []).every((_, row) => seen.add(columns.map((cells) => cells[row]).join("\0")).size > row);
}
