import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import type { ReadReport } from "@/nodes/read/report";
import { Lab } from "../../support/lab";

/** Runs `read-file` on one file. Cells come as text, but for small integers and truth values. */
export async function read(name: string, content: string | Uint8Array, settings: Record<string, unknown> = {}) {
  const lab = new Lab();
  lab.file(name, content);
  const result = await lab.run("read-file", { settings: { path: name, ...settings } });
  const rows = await result.rows("table", { withOrigin: true });
  const names = result.table().columns.map((column) => column.name);
  return {
    name: result.table().name,
    names,
    types: result.table().columns.map((column) => column.type),
    cells: rows.map((row) => names.map((column) => row[column])),
    keys: rows.map((row) => row._key),
    rejects: await result.rows("rejects"),
    said: result.warnings.join(" "),
    reading: (result.report as ReadReport).tables[0],
  };
}

export function zip(parts: Record<string, string | Buffer>) {
  const archive = new ZipFile();
  for (const [name, content] of Object.entries(parts)) archive.addBuffer(Buffer.from(content), name);
  archive.end();
  return buffer(archive.outputStream);
}

/** A text, a number, or a number with its format; `xml` is a cell's attributes and content as they are. */
type Cell = string | number | null | [number, string] | { xml: string };
type SheetData = { rows: Cell[][]; merges?: string[]; hidden?: boolean };

/** A workbook as a spreadsheet saves it, with shared texts. */
export function workbook(sheets: Record<string, SheetData>, { date1904 = false } = {}) {
  const texts: string[] = [];
  const formats: string[] = [];
  function cellXml(cell: Exclude<Cell, null>) {
    if (typeof cell === "string") return ` t="s"><v>${texts.push(cell) - 1}</v>`;
    if (typeof cell === "number") return `><v>${cell}</v>`;
    return Array.isArray(cell) ? ` s="${formats.push(cell[1])}"><v>${cell[0]}</v>` : cell.xml;
  }
  const each = <T>(items: readonly T[], xml: (item: T, number: number) => string) =>
    items.map((item, index) => xml(item, index + 1)).join("");
  const link = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="t/${type}" Target="${target}"/>`;
  const entries = Object.entries(sheets);
  const parts = entries.map(([, { rows, merges = [] }], index) => {
    const data = each(
      rows,
      (cells, line) =>
        `<row r="${line}">${each(cells, (cell, column) => (cell === null ? "" : `<c r="${String.fromCharCode(64 + column)}${line}"${cellXml(cell)}</c>`))}</row>`,
    );
    const merged = each(merges, (range) => `<mergeCell ref="${range}"/>`);
    return [
      `xl/s${index + 1}.xml`,
      `<worksheet><sheetData>${data}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`,
    ];
  });
  return zip({
    ...Object.fromEntries(parts),
    "_rels/.rels": `<Relationships>${link("b", "officeDocument", "xl/workbook.xml")}</Relationships>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each(entries, (_, n) => link(`r${n}`, "worksheet", `s${n}.xml`))}${link("t", "sharedStrings", "/xl/t.xml")}${link("f", "styles", "f.xml")}</Relationships>`,
    "xl/workbook.xml": `<workbook><workbookPr date1904="${date1904}"/><sheets>${each(entries, ([name, { hidden }], n) => `<sheet name="${name}" state="${hidden ? "hidden" : "visible"}" r:id="r${n}"/>`)}</sheets></workbook>`,
    "xl/t.xml": `<sst>${each(texts, (text) => `<si><t>${text}</t></si>`)}</sst>`,
    "xl/f.xml": `<styleSheet><numFmts>${each(formats, (code, n) => `<numFmt numFmtId="${200 + n}" formatCode='${code}'/>`)}</numFmts><cellXfs><xf/>${each(formats, (_, n) => `<xf numFmtId="${200 + n}"/>`)}</cellXfs></styleSheet>`,
  });
}
