import { count } from "@/core/words";
import type { Session } from "@/engine/session";
import { joined, type Sql, sql } from "@/engine/sql";
import { cell, type Extract } from "../extract";
import { excerpt } from "../faults";
import { checkColumns } from "../limits";
import type { ReadOptions } from "../settings";
import { RejectList, Staging } from "../staging";
import { footnotesStart, isTotal, mayBeFooter } from "./footer";
import { findLayout, LAYOUT_ROWS, type Layout } from "./layout";
import { filledCells, type GridRow, isBlank, kindOf, type Merge } from "./row";

const MOST_FOOTER_ROWS = 30;

export type GridTable = Omit<Extract, "rawLines" | "detected"> & Pick<Layout, "detected">;

/** Finds the table in a grid of cells, and stages its rows. Each row is kept, rejected, or left out with a word. */
export async function readGrid(
  batches: AsyncIterable<readonly GridRow[]>,
  merges: readonly Merge[],
  options: ReadOptions,
  session: Session,
): Promise<GridTable | undefined> {
  const head: GridRow[] = [];
  let body: Body | undefined;
  const begin = (): Body => {
    const begun = new Body(findLayout(head, merges, options), options, session);
    for (const row of head) begun.add(row);
    return begun;
  };
  for await (const rows of batches) {
    for (const row of rows) {
      if (isBlank(row)) continue;
      if (body) body.add(row);
      else if (head.push(row) >= LAYOUT_ROWS + (options.headerLine ?? 0)) body = begin();
    }
  }
  return head.length === 0 ? undefined : (body ?? begin()).finish();
}

export function blankRowsNote(blank: number): string[] {
  return blank > 0 ? [`Left out ${count(blank, "blank row")}.`] : [];
}

class Body {
  private readonly staging: Staging;
  private readonly rejects: RejectList;
  private width: number;
  /** The latest rows, held back while they may turn out to be a footer. */
  private readonly held: GridRow[] = [];
  private lineAbove: number;
  private blank = 0;
  private pastEnd = 0;

  constructor(
    private readonly layout: Layout,
    private readonly options: ReadOptions,
    private readonly session: Session,
  ) {
    this.staging = new Staging(session);
    this.rejects = new RejectList(session);
    this.width = layout.names.length;
    this.lineAbove = layout.bodyLine - 1;
  }

  add(row: GridRow): void {
    const { lastLine } = this.options;
    if (row.line < this.layout.bodyLine) return;
    if (lastLine !== undefined && row.line > lastLine) {
      this.pastEnd++;
      return;
    }
    this.held.push(row);
    const hold = lastLine === undefined && mayBeFooter(row, this.width) ? MOST_FOOTER_ROWS : 0;
    for (const released of this.held.splice(0, this.held.length - hold)) this.take(released);
  }

  async finish(): Promise<GridTable> {
    const warnings = [...this.layout.warnings];
    const footnotes = this.held.splice(footnotesStart(this.held, this.lineAbove, this.width));
    for (const row of this.held) this.take(row);
    const rows = await this.staging.load(this.width);
    let rowCount = this.staging.count;
    const last = this.held.at(-1);
    if (last && isTotal(last) && !this.faultOf(last) && (await this.addsUp(rows, last))) {
      await this.session.db.run(sql`delete from ${rows} where rowid = ${--rowCount}`);
      warnings.push(`Left out the row of totals on line ${last.line}. To keep it, set "lastLine".`);
    }
    const [note] = footnotes;
    if (note) {
      const text = excerpt(filledCells(note).join(" "));
      warnings.push(
        `Left out ${count(footnotes.length, "footnote")} under the table, from line ${note.line}: ${text}. If the table goes on there, set "lastLine".`,
      );
    }
    const pastEnd = this.pastEnd > 0 ? [`Left out ${count(this.pastEnd, "row")} after the last line.`] : [];
    return {
      rows,
      rowCount,
      values: this.staging.values(this.width)?.map((cells) => cells.slice(0, rowCount)),
      columns: Array.from({ length: this.width }, (_, index) => ({
        name: this.layout.names[index] ?? "",
        holds: "text",
      })),
      rejects: await this.rejects.load(),
      detected: this.layout.detected,
      notes: [...blankRowsNote(this.blank), ...pastEnd],
      warnings,
    };
  }

  private take(row: GridRow): void {
    this.blank += row.line - this.lineAbove - 1;
    this.lineAbove = row.endLine;
    const fault = this.faultOf(row);
    if (fault) {
      this.rejects.add(row.line, fault, row.text ?? row.cells.join("\t"));
      return;
    }
    this.width = Math.max(this.width, row.cells.length);
    checkColumns(this.width);
    this.staging.add(row.cells);
  }

  private faultOf({ cells, text, fault }: GridRow): string | undefined {
    const { names, fields } = this.layout;
    if (fault) return fault;
    if (text !== undefined && (cells.length < fields.least || cells.length > fields.most)) {
      return `It has ${count(cells.length, "cell")}, and the table has ${count(fields.most, "column")}.`;
    }
    const repeatsHeader = names.length > 1 && names.every((name, index) => name === (cells[index] ?? "").trim());
    return repeatsHeader ? "It repeats the header." : undefined;
  }

  /** "Total" can be a company. The row is a total if one of its numbers is the sum of at least two above it. */
  private async addsUp(rows: Sql, total: GridRow): Promise<boolean> {
    const sums = total.cells.flatMap((text, index) => {
      if (kindOf(text) !== "number") return [];
      // Once for each decimal mark.
      return [",", "."].map((thousands) => {
        const number = (value: Sql | string): Sql =>
          sql`try_cast(replace(regexp_replace(${value}, ${`[${thousands} $€£]`}, '', 'g'), ',', '.') as double)`;
        const column = number(cell(index));
        return sql`count(${column}) > 2 and ${number(text)} <> 0 and abs(sum(${column}) - 2 * ${number(text)}) < 0.006`;
      });
    });
    return (await this.session.db.number(sql`select coalesce(${joined(sums, " or ")}, false)::int from ${rows}`)) === 1;
  }
}
