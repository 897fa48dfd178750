import { posix } from "node:path";
import { sumOf } from "@/algorithms/sums";
import { checkSize, LIMITS } from "../../limits";
import { localName, parseXml, type XmlHandlers } from "../xml-parser";
import type { Archive } from "./archive";
import { builtInPattern, type NumberReader, numberReader } from "./number-format";

/** What the sheets of a workbook share. */
export interface Book {
  readonly sheets: readonly { readonly name: string; readonly part: string; readonly hidden: boolean }[];
  readonly strings: readonly string[];
  readonly stringsLength: number;
  /** By a cell's style number. */
  readonly numberReaders: readonly NumberReader[];
}

export async function readBook(archive: Archive): Promise<Book> {
  const main = (await linksOf(archive, "")).find(({ type }) => type === "officeDocument")?.part ?? "xl/workbook.xml";
  const links = await linksOf(archive, main);
  const sheets: Book["sheets"][number][] = [];
  let countsFrom1904 = false;
  await parseXml(archive.text(main), {
    open(tag, attributes) {
      if (tag === "workbookPr") countsFrom1904 ||= /^(1|true)$/.test(attributes.date1904 ?? "");
      if (tag !== "sheet") return;
      const id = Object.entries(attributes).find(([key]) => localName(key) === "id")?.[1];
      const link = links.find((candidate) => candidate.id === id && candidate.type === "worksheet");
      const hidden = /hidden/i.test(attributes.state ?? "");
      if (link) sheets.push({ name: unescaped(attributes.name ?? ""), part: link.part, hidden });
    },
  });
  const partOf = (wanted: string): string | undefined =>
    links.find(({ type, part }) => type === wanted && archive.sizeOf(part))?.part;
  const [strings, styles] = [partOf("sharedStrings"), partOf("styles")];
  const readers = new Map<string, NumberReader>();
  const numberReaders = (styles ? await stylePatterns(archive, styles) : []).map((pattern) => {
    const reader = readers.get(pattern) ?? numberReader(pattern, countsFrom1904);
    readers.set(pattern, reader);
    return reader;
  });
  const texts = strings ? await sharedStrings(archive, strings) : [];
  return { sheets, strings: texts, stringsLength: sumOf(texts.map(({ length }) => length)), numberReaders };
}

async function linksOf(archive: Archive, part: string): Promise<{ id: string; type: string; part: string }[]> {
  const { dir, base } = posix.parse(part);
  const links: { id: string; type: string; part: string }[] = [];
  await parseXml(archive.text(posix.join(dir, "_rels", `${base}.rels`)), {
    open(tag, { Id: id = "", Type: type = "", Target: target = "" }) {
      if (tag === "Relationship")
        links.push({ id, type: posix.basename(type), part: posix.resolve("/", dir, target).slice(1) });
    },
  });
  return links;
}

async function stylePatterns(archive: Archive, part: string): Promise<string[]> {
  const custom = new Map<string, string>();
  const patterns: string[] = [];
  let section = "";
  await parseXml(archive.text(part), {
    open(tag, { numFmtId = "0", formatCode = "" }) {
      if (["numFmts", "cellStyleXfs", "cellXfs", "dxfs"].includes(tag)) section = tag;
      if (tag === "numFmt" && section === "numFmts") custom.set(numFmtId, formatCode);
      if (tag === "xf" && section === "cellXfs")
        patterns.push(custom.get(numFmtId) ?? builtInPattern(Number(numFmtId)));
    },
  });
  return patterns;
}

async function sharedStrings(archive: Archive, part: string): Promise<string[]> {
  checkSize(
    "The size of a workbook's texts",
    archive.sizeOf(part) ?? 0,
    LIMITS.sharedStringBytes,
    "Save its sheets as CSV.",
  );
  const strings: string[] = [];
  const rich = new RichText();
  await parseXml(archive.text(part), {
    open: (tag) => rich.open(tag),
    close: (tag, text) => (tag === "si" ? strings.push(rich.take()) : rich.close(tag, text)),
  });
  return strings;
}

/** Gathers the runs of a text, without the phonetic guides that Japanese workbooks add. */
export class RichText implements XmlHandlers {
  private text = "";
  private inGuide = false;

  open(tag: string): void {
    if (tag === "rPh") this.inGuide = true;
  }

  close(tag: string, text: string): void {
    if (tag === "rPh") this.inGuide = false;
    else if (tag === "t" && !this.inGuide) this.text += text;
  }

  take(): string {
    const { text } = this;
    this.text = "";
    return unescaped(text);
  }
}

/** Undoes `_xHHHH_`, a workbook's way to write what XML cannot hold. */
export function unescaped(text: string): string {
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}
