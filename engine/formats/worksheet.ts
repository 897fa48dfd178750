import { UserError } from "@/core/errors";
import type { Column, Table } from "@/core/table";
import { count } from "@/core/words";
import type { Session } from "../session";
import { joined, sql } from "../sql";
import { cellText } from "./export";

export const MAIN_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

const LONGEST_CELL = 32_767;
const DIGITS_KEPT = 15;
const DAY_MS = 86_400_000;
const SERIAL_OF_1970 = 25_569;
/** Excel counts a 29 February 1900 that never was, and has no dates before that year. */
const FIRST_SOUND_SERIAL = 61;

/** Positions in `cellXfs`. */
const STYLE = { general: 0, header: 1, text: 2, date: 3, timestamp: 4, time: 5, integer: 6 } as const;

export const STYLES = [
  `<styleSheet xmlns="${MAIN_NAMESPACE}">`,
  '<numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/>',
  '<numFmt numFmtId="165" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/></numFmts>',
  '<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>',
  '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>',
  '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
  '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>',
  '<cellXfs count="7"><xf numFmtId="0"/><xf numFmtId="49" fontId="1" applyFont="1" applyNumberFormat="1"/>',
  ...[49, 164, 165, 21, 1].map((format) => `<xf numFmtId="${format}" applyNumberFormat="1"/>`),
  '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
].join("");

/** The XML of one sheet, in pieces: a bold, frozen header, and columns wide enough for their values. */
export async function* worksheet(
  { db, tables }: Session,
  table: Table,
  columns: readonly Column[],
): AsyncGenerator<string> {
  const lengths = joined(columns.map((column) => sql`coalesce(max(length(${cellText(column)})), 0)::int`));
  const [measured] = await db.rows<{ longest: number[] }>(
    sql`select [${lengths}] as longest from ${tables.from(table)}`,
  );
  const widths = columns.map(({ name }, index) => {
    const longest = measured?.longest[index] ?? 0;
    if (longest > LONGEST_CELL) {
      throw new UserError(
        `"${name}" has a cell of ${count(longest, "character")}, and Excel holds ${count(LONGEST_CELL, "character")} in a cell. Write CSV or Parquet instead.`,
      );
    }
    const width = Math.min(60, Math.max(longest, name.length, 6) + 3);
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  });
  const letters = columns.map((_, index) => columnLetters(index));
  const row = (number: number, cells: readonly (string | null)[]): string =>
    `<row r="${number}">${cells.map((cell, index) => (cell ? `<c r="${letters[index]}${number}" ${cell}</c>` : "")).join("")}</row>`;

  yield `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<worksheet xmlns="${MAIN_NAMESPACE}">`;
  yield '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
  const header = columns.map(({ name }) => textCell(name, STYLE.header));
  yield `<cols>${widths.join("")}</cols><sheetData>${row(1, header)}`;
  const writers = columns.map(({ type }) => cellWriter(type));
  // The driver would drop a byte order mark from the start of a text, so each travels behind a space.
  const texts = joined(columns.map((column) => sql`' ' || ${cellText(column)}`));
  const result = await db.connection.stream(sql`select ${texts} from ${tables.from(table)}`.text);
  const cellsOf = (values: readonly unknown[]): (string | null)[] =>
    writers.map((write, index) => (values[index] === null ? null : write(String(values[index]).slice(1))));
  let number = 1;
  for await (const rows of result.yieldRows()) yield rows.map((values) => row(++number, cellsOf(values))).join("");
  yield "</sheetData></worksheet>";
}

/** Writes a value as Excel's own type where that is exact, and otherwise as text. */
function cellWriter(type: string): (text: string) => string {
  if (type === "BOOLEAN") return (text) => `t="b"><v>${text === "true" ? 1 : 0}</v>`;
  if (type === "DATE") return (text) => dateCell(text, `${text}T00:00Z`, STYLE.date);
  if (/^TIMESTAMP(_\w+)?$/.test(type)) return (text) => dateCell(text, `${text.replace(" ", "T")}Z`, STYLE.timestamp);
  if (type === "TIME") return timeCell;
  if (type === "DOUBLE" || type === "FLOAT") {
    return (text) => (Number.isFinite(Number(text)) ? numberCell(text, STYLE.general) : textCell(text));
  }
  if (/^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL\(\d+,\d+\))$/.test(type)) {
    const style = type.includes("INT") ? STYLE.integer : STYLE.general;
    return (text) => (significantDigits(text) > DIGITS_KEPT ? textCell(text) : numberCell(text, style));
  }
  return textCell;
}

function significantDigits(number: string): number {
  return (number.includes(".") ? number.replace(/0+$/, "") : number).replace(/\D/g, "").replace(/^0+/, "").length;
}

function dateCell(text: string, iso: string, style: number): string {
  const serial = Date.parse(iso) / DAY_MS + SERIAL_OF_1970;
  return serial >= FIRST_SOUND_SERIAL && !text.includes(".") ? numberCell(serial, style) : textCell(text);
}

function timeCell(text: string): string {
  return text.includes(".") ? textCell(text) : numberCell(Date.parse(`1970-01-01T${text}Z`) / DAY_MS, STYLE.time);
}

function numberCell(value: string | number, style: number): string {
  return `s="${style}"><v>${value}</v>`;
}

function textCell(text: string, style: number = STYLE.text): string {
  return `s="${style}" t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is>`;
}

/** XML's escapes, and the workbook's own `_xHHHH_` for what XML cannot hold. */
export function escaped(text: string): string {
  return text
    .replace(/_(?=x[\dA-Fa-f]{4})|[^\t\n -\uFFFD]/g, (character) => `_x${hex(character)}_`)
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function hex(character: string): string {
  return character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
}

function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}
