import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import { isFiltered, MOST_COPIED_CELLS, type TableView } from "@/core/table-view";
import { count } from "@/core/words";
import { writeDelimited } from "@/engine/formats/delimited";
import { cellText } from "@/engine/formats/export";
import { type Session, withDatabase } from "@/engine/session";
import { idents, joined, type Sql, sql } from "@/engine/sql";
import type { Store } from "@/engine/store";
import { arrangedRows } from "./arranged";
import { changedCells } from "./changed-cells";
import { matchingRows, orderClause, placedColumns } from "./selection";

/** A table of no more rows than this is sorted and filtered anew for each page. */
const SMALL_TABLE = 100_000;
/** A page that starts within this many rows is a top-N query, and never waits for a whole sort. */
const SHALLOW = 1000;

/** A rectangle of a view's cells. `_source` and `_key` count as the last two columns. */
export interface Window {
  readonly offset: number;
  readonly limit: number;
  readonly firstColumn?: number;
  readonly endColumn?: number;
}

export interface Page {
  /** How many rows the view has. */
  readonly total: number;
  /** Cells are text, so that every number is exact. `position` is the row's place in the stored table. */
  readonly rows: { position: number; cells: (string | null)[]; changed?: Record<number, string> }[];
}

/** With `longestCell`, longer cells are cut there, and end in an ellipsis. With `changes`, each row says which of its cells are listed there. */
export function readPage(
  store: Store,
  table: Table,
  { view, longestCell, changes, ...window }: Window & { view: TableView; longestCell?: number; changes?: Table },
  signal?: AbortSignal,
): Promise<Page> {
  const cut = (text: Sql): Sql =>
    longestCell ? sql`if(length(${text}) > ${longestCell}, left(${text}, ${longestCell}) || '…', ${text})` : text;
  const cells = placedColumns(table).slice(window.firstColumn, window.endColumn).map(cellText).map(cut);
  const origin = idents(
    placedColumns(table)
      .slice(-2)
      .map(({ name }) => name),
  );
  return withDatabase(
    store,
    async (session) => {
      const { all, shown } = await select(session, store, table, view, window);
      const read = await session.db.rows<Page["rows"][number] & { origin: [string, string] }>(
        sql`select position::double as position, [${joined(cells)}]::varchar[] as cells, [${origin}] as origin from ${shown}`,
      );
      const changed =
        changes &&
        (await changedCells(
          session,
          table,
          changes,
          read.map((row) => row.origin),
        ));
      const rows = read.map((row, index) => ({ position: row.position, cells: row.cells, changed: changed?.[index] }));
      return { rows, total: isFiltered(view) ? await session.db.number(sql`select count(*) from ${all}`) : table.rows };
    },
    signal,
  );
}

/** A window's cells as tab-separated text, in which a spreadsheet will find no formula. */
export async function clipboardText(store: Store, table: Table, view: TableView, window: Window): Promise<string> {
  const columns = placedColumns(table).slice(window.firstColumn, window.endColumn);
  if (columns.length === 0) throw new UserError("Choose at least one column.");
  if (columns.length * window.limit > MOST_COPIED_CELLS) {
    throw new UserError(`At most ${count(MOST_COPIED_CELLS, "cell")} can be copied. Download the table instead.`);
  }
  return withDatabase(store, async (session) => {
    const file = join(session.scratch, "copied");
    const { shown } = await select(session, store, table, view, window);
    await writeDelimited(session, shown, columns, file, { delimiter: "\t" });
    const text = await readFile(file, "utf8");
    return text.slice(text.indexOf("\n") + 1, -1);
  });
}

async function select(
  session: Session,
  store: Store,
  table: Table,
  view: TableView,
  { offset, limit }: Window,
): Promise<{ all: Sql; shown: Sql }> {
  const isDeep = offset >= SHALLOW && table.rows > SMALL_TABLE && (view.sort !== undefined || isFiltered(view));
  const all = isDeep ? await arrangedRows(store, table, view) : await matchingRows(session, table, view);
  const order = isDeep ? sql`` : orderClause(table, view);
  return { all, shown: sql`(from ${all} ${order} limit ${limit} offset ${offset})` };
}
