import { readFile, stat } from "node:fs/promises";
import { eng } from "stopword";
import { UserError } from "@/core/errors";
import { readHead } from "../../read/formats/text";
import { Archive } from "../../read/formats/workbook/archive";
import { checkSize } from "../../read/limits";
import { isSystemFault } from "./crawl";

/** A document's subject shows in its first pages and its commonest words. */
const MOST_PAGES = 10;
const MOST_CHARACTERS = 2 ** 16;
const MOST_WORDS = 100;
/** PDF and Word files are held in memory whole. */
const MOST_BYTES = 200 * 2 ** 20;
/** A page's text can start after a great deal of style and script. */
const HTML_BYTES = 2 ** 20;

const STOP_WORDS = new Set(eng);
/** Scripts that are written without spaces are taken two characters at a time. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{1,2}|\p{L}[\p{L}\p{M}]{1,39}/gu;

/** By extension. The libraries are loaded on first use. */
export const TEXT_READERS: ReadonlyMap<string, (path: string) => Promise<string>> = new Map([
  ...["txt", "text", "md", "markdown", "rst"].map((type) => [type, plainText] as const),
  ...["html", "htm", "xhtml"].map((type) => [type, htmlText] as const),
  ["pdf", pdfText],
  ["docx", wordText],
  ["doc", () => Promise.reject(new UserError("It is a Word 97 file. Save it as .docx."))],
]);

/** A text's commonest words, with how often each is there. */
export function commonWords(text: string): [word: string, count: number][] {
  const counts = new Map<string, number>();
  for (const word of text.slice(0, MOST_CHARACTERS).normalize("NFKC").toLowerCase().match(WORD) ?? []) {
    if (!STOP_WORDS.has(word)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_WORDS);
}

async function plainText(path: string): Promise<string> {
  return (await readHead(path)).head;
}

async function htmlText(path: string): Promise<string> {
  const { convert } = await import("html-to-text");
  return convert((await readHead(path, HTML_BYTES)).head, {
    wordwrap: false,
    limits: { maxDepth: 200 },
    selectors: [
      { selector: "a", options: { ignoreHref: true } },
      ...["img", "nav"].map((selector) => ({ selector, format: "skip" })),
      ...["td", "th"].map((selector) => ({ selector, format: "block" })),
    ],
  });
}

async function pdfText(path: string): Promise<string> {
  const { getDocumentProxy, getResolvedPDFJS } = await import("unpdf");
  // First, so that a failure to load is not blamed on the file.
  await getResolvedPDFJS();
  const bytes = new Uint8Array(await wholeFile(path));
  return refusing("It is not a PDF document, or is damaged or has a password.", async () => {
    const pdf = await getDocumentProxy(bytes, { verbosity: 0 });
    try {
      const pages: string[] = [];
      for (let page = 1; page <= Math.min(MOST_PAGES, pdf.numPages); page++) {
        const { items } = await (await pdf.getPage(page)).getTextContent();
        pages.push(items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join(""));
      }
      return pages.join("\n");
    } finally {
      await pdf.loadingTask.destroy();
    }
  });
}

async function wordText(path: string): Promise<string> {
  const { default: mammoth } = await import("mammoth");
  const buffer = await wholeFile(path);
  return refusing("It is not a Word document, or is damaged, too large or has a password.", async () => {
    // Opening the archive checks what it would unpack to.
    checkSize("Its text", (await Archive.open(path)).sizeOf("word/document.xml") ?? 0, MOST_BYTES / 10);
    return (await mammoth.extractRawText({ buffer })).value;
  });
}

async function wholeFile(path: string): Promise<Buffer> {
  checkSize("Its size", (await stat(path)).size, MOST_BYTES);
  return readFile(path);
}

async function refusing(reason: string, read: () => Promise<string>): Promise<string> {
  try {
    return await read();
  } catch (error) {
    throw isSystemFault(error) ? error : new UserError(reason, { cause: error });
  }
}
