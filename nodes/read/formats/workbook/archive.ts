import type { Readable } from "node:stream";
import { promisify } from "node:util";
import yauzl from "yauzl";
import { codeOf, UserError } from "@/core/errors";
import { checkPacking, checkSize, LIMITS } from "../../limits";

/** The zip archive that a workbook is. Its stated sizes are checked at once, and enforced as each part is unpacked. */
export class Archive {
  private constructor(
    private readonly path: string,
    private readonly entries: ReadonlyMap<string, yauzl.Entry>,
  ) {}

  static async open(path: string): Promise<Archive> {
    const zip = await openZip(path).catch(refuse);
    const entries = new Map<string, yauzl.Entry>();
    await new Promise((resolve, reject) => {
      zip.on("entry", (entry: yauzl.Entry) => {
        // Pictures and the like are never unpacked, so they do not count.
        if (/\.(xml|rels)$/i.test(entry.fileName)) entries.set(entry.fileName.toLowerCase(), entry);
        zip.readEntry();
      });
      zip.on("end", resolve).on("error", reject).readEntry();
    })
      .catch(refuse)
      .finally(() => zip.close());
    const unpacked = [...entries.values()].reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    checkSize("A workbook's unpacked size", unpacked, LIMITS.workbookBytes, "Save its sheets as CSV.");
    checkPacking(zip.fileSize, unpacked);
    return new Archive(path, entries);
  }

  sizeOf(part: string): number | undefined {
    return this.entries.get(part.toLowerCase())?.uncompressedSize;
  }

  async *text(part: string): AsyncGenerator<string> {
    const entry = this.entries.get(part.toLowerCase());
    if (!entry) throw new UserError(`It is a zip archive, but not an Excel workbook: it lacks ${part}.`);
    const zip = await openZip(this.path);
    try {
      const stream = await promisify<yauzl.Entry, Readable>(zip.openReadStream.bind(zip))(entry);
      const decoder = new TextDecoder();
      for await (const bytes of stream) yield decoder.decode(bytes, { stream: true });
    } catch (error) {
      refuse(error);
    } finally {
      zip.close();
    }
  }
}

function openZip(path: string): Promise<yauzl.ZipFile> {
  return promisify<string, yauzl.Options, yauzl.ZipFile>(yauzl.open)(path, { lazyEntries: true, autoClose: false });
}

function refuse(error: unknown): never {
  if (codeOf(error)?.startsWith("E")) throw error;
  throw new UserError("It is not an Excel workbook, or is damaged or cut short.", { cause: error });
}
