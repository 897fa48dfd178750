import { randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { codeOf, UserError } from "@/core/errors";
import { extensionOf } from "@/core/file-names";
import type { Session } from "@/engine/session";
import type { SourceFile } from "@/engine/source-files";
import type { Sheet } from "../extract";
import { checkPacking } from "../limits";
import { FORMAT_OF_EXTENSION, type Format } from "../settings";
import { readBytes } from "./text";

type Opener = (path: string, session: Session) => Promise<readonly Sheet[]>;

/** Loaded on first use: most runs meet one format. */
const OPENERS: Record<Format, () => Promise<Opener>> = {
  delimited: async () => (await import("./delimited/open")).openDelimited,
  workbook: async () => (await import("./workbook/open")).openWorkbook,
  json: async () => (await import("./records/json")).openJson,
  jsonl: async () => (await import("./records/json")).openJsonLines,
  xml: async () => (await import("./records/xml")).openXml,
  parquet: async () => (await import("./parquet")).openParquet,
  sqlite: async () => (await import("./sqlite")).openSqlite,
  turtle: async () => (await import("./rdf")).openTurtle,
  "rdf-xml": async () => (await import("./rdf")).openRdfXml,
};

const GZIP = "\x1f\x8b";
const SIGNATURES: readonly [string, Format][] = [
  ["PK\x03\x04", "workbook"],
  ["PAR1\x15", "parquet"],
  ["SQLite format 3\0", "sqlite"],
  ["<?xml", "xml"],
];
const RDF_XML = /^\W*?<(\?xml|!|\w+:RDF)/;
const UNSUPPORTED: readonly [RegExp, string][] = [
  [/^\xd0\xcf.\xe0\xa1\xb1/, "It is an Excel 97 file, or has a password. Save it as .xlsx with no password."],
  [/^%PDF-/, "It is a PDF document, not a table."],
  [/^\s*<(!doctype html|html|table)\b/i, "It is a web page. Open it in a spreadsheet and save it as .xlsx or CSV."],
];

/** The tables in a file of any format, gzipped or not. */
export async function openFile(
  file: Pick<SourceFile, "name" | "path">,
  format: Format | undefined,
  session: Session,
): Promise<readonly Sheet[]> {
  const path = firstBytes(file.path).startsWith(GZIP) ? await gunzip(file.path, session.scratch) : file.path;
  const start = firstBytes(path);
  if (start === "") throw new UserError("It is empty.");
  const open = await OPENERS[format ?? formatOf(file.name, start)]();
  return open(path, session);
}

function formatOf(name: string, start: string): Format {
  const refusal = UNSUPPORTED.find(([signature]) => signature.test(start));
  if (refusal) throw new UserError(refusal[1]);
  const extension = extensionOf(name);
  // Ontology editors save Turtle as .owl too.
  if (FORMAT_OF_EXTENSION[extension] === "rdf-xml") return RDF_XML.test(start) ? "rdf-xml" : "turtle";
  const signed = SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
  return signed ?? FORMAT_OF_EXTENSION[extension] ?? (/^\s*(\[\s*)?\{\s*"/.test(start) ? "json" : "delimited");
}

function firstBytes(path: string): string {
  return readBytes(path, 0, 64).toString("latin1");
}

async function gunzip(path: string, scratch: string): Promise<string> {
  const unpacked = join(scratch, randomUUID());
  const inflater = createGunzip({ chunkSize: 2 ** 18 });
  async function* bounded(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let size = 0;
    for await (const chunk of chunks) {
      size += chunk.length;
      checkPacking(inflater.bytesWritten, size);
      yield chunk;
    }
  }
  await pipeline(createReadStream(path), inflater, bounded, createWriteStream(unpacked)).catch((error: unknown) => {
    throw codeOf(error)?.startsWith("Z_") ? new UserError("It is a gzip file that is damaged or cut short.") : error;
  });
  return unpacked;
}
