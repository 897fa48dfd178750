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

const BYTE_ORDER_MARK = "\uFEFF";
const STARTS_FORMULA = String.raw`^(\s*[=+\-@]|[\t\r])`;
/** A signed number, amount or phone number, or a dash that stands for nothing: none can call a function. */
const HARMLESS = String.raw`^ *[+\-][$€£¥]?[\d ().,/\-]*([eE][+\-]?\d+|%|[$€£¥]|(x|ext\.?) ?\d+)?$`;

export async function writeDelimited(
  { db, scratch }: Session,
  rows: Sql,
  columns: readonly Column[],
  file: string,
  { forMachines, delimiter = "," }: ExportOptions,
): Promise<Exported> {
  const texts = columns.filter(isText);
  const names = columns.map(({ name }) => sql`${name}`);
  const guard = (text: Sql): Sql => (forMachines ? text : sql`if(${runs(text)}, '''' || ${text}, ${text})`);
  const cells = columns.map((column) => (isText(column) ? guard(cellText(column)) : cellText(column)));
  const header = (await db.connection.runAndReadAll(sql`select ${joined(names.map(guard))}`.text)).getRows()[0] ?? [];

  const body = join(scratch, `${randomUUID()}.csv`);
  await db.run(sql`
    copy (select ${joined(cells.map((cell, index) => sql`${cell} as ${ident(`c${index}`)}`))} from ${rows})
    to ${body} (format csv, header false, delimiter ${delimiter})`);

  const inBody = texts.map((column) => sql`count(*) filter (${runs(cellText(column))})`);
  const inHeader = header.filter((name, index) => name !== columns[index]?.name).length;
  const neutralised =
    forMachines || inBody.length === 0
      ? inHeader
      : inHeader + (await db.number(sql`select list_sum([${joined(inBody)}]) from ${rows}`));

  const headerLine = `${header.map((name) => quoted(String(name), delimiter)).join(delimiter)}\n`;
  // Excel takes a file without the mark for the system's old code page. Plain ASCII reads the same either way.
  const needsMark = !forMachines && !(isAscii(Buffer.from(headerLine)) && (await isAsciiFile(body)));
  await writeFile(file, needsMark ? BYTE_ORDER_MARK + headerLine : headerLine);
  await pipeline(createReadStream(body), createWriteStream(file, { flags: "a" }));
  return { neutralised };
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
