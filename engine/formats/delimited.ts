import { isAscii } from "node:buffer";
import { randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Column } from "@/core/table";
import type { Session } from "../session";
import { ident, joined, type Sql, sql } from "../sql";
import { cellText, type Exported, type ExportOptions } from "./export";

export const BYTE_ORDER_MARK = "\uFEFF";
const STARTS_FORMULA = String.raw`^(\s*[=+\-@]|[\t\r])`;
/** A signed number, amount or phone number, or a dash that stands for nothing: none can call a function. */
const HARMLESS = String.raw`^ *[+\-][$€£¥]?[\d ().,/\-]*([eE][+\-]?\d+|%|[$€£¥]|(x|ext\.?) ?\d+)?$`;

export async function writeDelimited(
  session: Session,
  rows: Sql,
  columns: readonly Column[],
  file: string,
  options: ExportOptions,
): Promise<Exported> {
  const { forMachines } = options;
  const header = await delimitedHeader(session, columns, options);
  const body = join(session.scratch, `${randomUUID()}.csv`);
  await writeDelimitedBody(session, rows, columns, body, options);

  const inBody = columns.filter(isText).map((column) => sql`count(*) filter (${runs(cellText(column))})`);
  const neutralised =
    forMachines || inBody.length === 0
      ? header.neutralised
      : header.neutralised + (await session.db.number(sql`select list_sum([${joined(inBody)}]) from ${rows}`));

  // Excel takes a file without the mark for the system's old code page. Plain ASCII reads the same either way.
  const needsMark = !forMachines && !(isAscii(Buffer.from(header.line)) && (await isAsciiFile(body)));
  await writeFile(file, needsMark ? BYTE_ORDER_MARK + header.line : header.line);
  await pipeline(createReadStream(body), createWriteStream(file, { flags: "a" }));
  return { neutralised };
}

export async function delimitedHeader(
  { db }: Session,
  columns: readonly Column[],
  { forMachines, delimiter = "," }: ExportOptions,
): Promise<Exported & { readonly line: string }> {
  const names = columns.map(({ name }) => (forMachines ? sql`${name}` : guarded(sql`${name}`)));
  const header = (await db.connection.runAndReadAll(sql`select ${joined(names)}`.text)).getRows()[0] ?? [];
  return {
    line: `${header.map((name) => quoted(String(name), delimiter)).join(delimiter)}\n`,
    neutralised: header.filter((name, index) => name !== columns[index]?.name).length,
  };
}

/** The rows with no header, in one pass. */
export async function writeDelimitedBody(
  { db }: Session,
  rows: Sql,
  columns: readonly Column[],
  file: string,
  { forMachines, delimiter = "," }: ExportOptions,
): Promise<void> {
  const cells = columns.map((column) =>
    isText(column) && !forMachines ? guarded(cellText(column)) : cellText(column),
  );
  await db.run(sql`
    copy (select ${joined(cells.map((cell, index) => sql`${cell} as ${ident(`c${index}`)}`))} from ${rows})
    to ${file} (format csv, header false, delimiter ${delimiter}, use_tmp_file false)`);
}

/** Most text starts with a letter or a digit, which a comparison shows far sooner than a pattern would. */
function guarded(text: Sql): Sql {
  return sql`case
    when ${text} >= 'A' or ${text} between '0' and ':' then ${text}
    when ${runs(text)} then '''' || ${text}
    else ${text} end`;
}

function isText({ type }: Column): boolean {
  return type === "VARCHAR" || type === "BLOB";
}

/** Whether a spreadsheet would take this text for a formula. */
function runs(text: Sql): Sql {
  return sql`(regexp_matches(${text}, ${STARTS_FORMULA}) and not regexp_matches(${text}, ${HARMLESS}))`;
}

/** Quotes around any other usual separator too, so that a reader cannot mistake which one the file has. */
function quoted(name: string, delimiter: string): string {
  return name.includes(delimiter) || /["\r\n,;|\t]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name;
}

async function isAsciiFile(file: string): Promise<boolean> {
  for await (const chunk of createReadStream(file)) if (!isAscii(chunk)) return false;
  return true;
}
