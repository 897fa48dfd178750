import { createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import { count } from "@/core/words";
import type { Session } from "../session";
import { type ExportOptions, exportedColumns } from "./export";
import { escaped, MAIN_NAMESPACE, STYLES, worksheet } from "./worksheet";

const MOST_ROWS = 1_048_575;
const LONGEST_SHEET_NAME = 31;
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const MEDIA = "application/vnd.openxmlformats-officedocument.spreadsheetml";
/** A fixed time for every part, so that equal tables give equal bytes. */
const ENTRY = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true };

/** Streams tables into a workbook, a sheet each. No cell is ever a formula. */
export async function writeWorkbook(
  session: Session,
  tables: readonly Table[],
  file: string,
  options: ExportOptions = {},
): Promise<void> {
  const tooLong = tables.find((table) => table.rows > MOST_ROWS);
  if (tooLong) {
    throw new UserError(
      `"${tooLong.name}" has ${count(tooLong.rows, "row")}, and an Excel sheet holds ${count(MOST_ROWS, "row")} under its header. Write CSV or Parquet instead.`,
    );
  }
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  for (const [name, xml] of Object.entries(packageParts(sheetNames(tables)))) {
    zip.addBuffer(Buffer.from(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${xml}`), name, ENTRY);
  }
  for (const [index, table] of tables.entries()) {
    // A generator starts only when the archive reaches it, so the connection streams one query at a time.
    const sheet = Readable.from(worksheet(session, table, exportedColumns(table, options)), { objectMode: false });
    sheet.on("error", (error) => output.destroy(error));
    zip.addReadStream(sheet, `xl/worksheets/sheet${index + 1}.xml`, ENTRY);
  }
  zip.end();
  await pipeline(output, createWriteStream(file));
}

/** Excel's rules: short, free of a few characters, and distinct whatever the letter case. */
function sheetNames(tables: readonly Table[]): string[] {
  const taken = new Set(["history"]);
  return tables.map((table) => {
    const allowed = table.name.replace(/[\\/?*:[\]\p{Cc}]|^'|'$/gu, "_");
    for (let turn = 1; ; turn++) {
      const suffix = turn === 1 ? "" : ` (${turn})`;
      const name = allowed.slice(0, LONGEST_SHEET_NAME - suffix.length).replace(/['\uD800-\uDBFF]$/, "_") + suffix;
      if (taken.has(name.toLowerCase())) continue;
      taken.add(name.toLowerCase());
      return name;
    }
  });
}

function packageParts(sheets: readonly string[]): Record<string, string> {
  const each = (xml: (number: number, name: string) => string): string =>
    sheets.map((name, index) => xml(index + 1, name)).join("");
  const link = (id: string, type: string, target: string): string =>
    `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`;
  const links = (xml: string): string => `<Relationships xmlns="${PACKAGE}/relationships">${xml}</Relationships>`;
  const part = (name: string, type: string): string =>
    `<Override PartName="/xl/${name}.xml" ContentType="${MEDIA}.${type}+xml"/>`;
  return {
    "[Content_Types].xml": [
      `<Types xmlns="${PACKAGE}/content-types">`,
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
      '<Default Extension="xml" ContentType="application/xml"/>',
      part("workbook", "sheet.main"),
      part("styles", "styles"),
      each((number) => part(`worksheets/sheet${number}`, "worksheet")),
      "</Types>",
    ].join(""),
    "_rels/.rels": links(link("book", "officeDocument", "xl/workbook.xml")),
    "xl/workbook.xml": [
      `<workbook xmlns="${MAIN_NAMESPACE}" xmlns:r="${RELATIONSHIPS}"><sheets>`,
      each((number, name) => `<sheet name="${escaped(name)}" sheetId="${number}" r:id="rId${number}"/>`),
      "</sheets></workbook>",
    ].join(""),
    "xl/_rels/workbook.xml.rels": links(
      each((number) => link(`rId${number}`, "worksheet", `worksheets/sheet${number}.xml`)) +
        link("styles", "styles", "styles.xml"),
    ),
    "xl/styles.xml": STYLES,
  };
}
