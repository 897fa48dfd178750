import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { closeSync, createReadStream, createWriteStream, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { analyse, detect } from "chardet";
import iconv from "iconv-lite";
import { UserError } from "@/core/errors";
import { RAW_LINES, rawLine } from "../extract";
import { SettingError } from "../faults";
import type { RawLine } from "../report";

export const HEAD_BYTES = 2 ** 16;
const CLEAR_LEAD = 10;
export const LINE_END = /\r\n|\n|\r/;

/** A text file, as UTF-8. */
export interface TextFile {
  readonly path: string;
  /** Where the text starts: after the byte order mark, if there is one. */
  readonly start: number;
  /** The start of the text. */
  readonly head: string;
  readonly rawLines: readonly RawLine[];
  /** That of the original. */
  readonly encoding: string;
  readonly warnings: readonly string[];
}

export async function openText(original: string, stated: string | undefined, scratch: string): Promise<TextFile> {
  const encoding = (stated ?? (await detectEncoding(original))).toLowerCase();
  if (!iconv.encodingExists(encoding)) throw new SettingError(`There is no encoding "${encoding}". Set "encoding".`);
  const path = /^utf-?8$/.test(encoding) ? original : join(scratch, randomUUID());
  if (path !== original) await pipeline(decoded(original, encoding), createWriteStream(path));

  const marked = readBytes(path, 0, HEAD_BYTES).toString();
  const head = marked.replace(/^\uFEFF/, "");
  if (isBinary(head)) {
    throw new UserError(`It is not ${encoding} text. If it is text of another kind, such as utf-16le, set "encoding".`);
  }
  const isGuess = stated === undefined && !encoding.startsWith("utf");
  const word = isGuess && /\p{L}{0,20}\P{ASCII}\p{L}{0,20}/u.exec(head)?.[0];
  const guess = `The text was taken to be ${encoding}${word ? `, as in "${word}"` : ""}. If that looks wrong, set "encoding".`;
  return {
    path,
    start: head === marked ? 0 : 3,
    head,
    rawLines: head.split(LINE_END, RAW_LINES).map((text, index) => rawLine(index + 1, text)),
    encoding,
    warnings: isGuess ? [guess] : [],
  };
}

/** The start of a text file, decoded by what those bytes alone show. */
export async function readHead(path: string, length = HEAD_BYTES): Promise<{ head: string; isWhole: boolean }> {
  const bytes = readBytes(path, 0, length);
  const isWhole = bytes.length < length;
  const uncut = isWhole ? bytes : bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x80) + 1);
  const encoding = isUtf8(uncut) ? "utf-8" : encodingOf(bytes);
  const head = iconv.encodingExists(encoding) ? iconv.decode(bytes, encoding) : undefined;
  if (head === undefined || isBinary(head)) throw new UserError("It is not text.");
  return { head, isWhole };
}

function isBinary(head: string): boolean {
  return head.split("\0").length > 10 + head.length / 4 || /^[^\0]\0[^\0]\0[^\0]\0/.test(head);
}

async function* decoded(path: string, encoding: string): AsyncGenerator<string> {
  const decoder = iconv.getDecoder(encoding);
  for await (const bytes of createReadStream(path)) yield decoder.write(bytes);
  yield decoder.end() ?? "";
}

/** The detector is shown the first stretch of lines that is not UTF-8, which may come late in a file. */
async function detectEncoding(path: string): Promise<string> {
  const head = readBytes(path, 0, 2 * HEAD_BYTES);
  if (head.length < 2 * HEAD_BYTES && isUtf8(head)) return "utf-8";
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) {
    const bytes: Buffer = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    const whole = bytes.findLastIndex((byte) => byte < 0x80) + 1;
    if (!isUtf8(bytes.subarray(0, whole))) return encodingOf(bytes);
    rest = bytes.subarray(whole);
    if (rest.length > 2 ** 24) break;
  }
  return isUtf8(rest) ? "utf-8" : encodingOf(rest);
}

/** Windows-1252 is by far the commonest, and a few words say little, so another encoding has to be well ahead of it. */
function encodingOf(bytes: Buffer): string {
  if (/^(fffe|feff)$/.test(bytes.toString("hex", 0, 2))) return detect(bytes.subarray(0, HEAD_BYTES)) ?? "utf-16";
  const words = bytes
    .toString("latin1")
    .split(/[\t\n\r ,;"]+/)
    .filter((word) => /[\x80-\xff]/.test(word));
  const matches = analyse(Buffer.from(` ${words.join(" ").slice(0, HEAD_BYTES)} `, "latin1"));
  const western = matches.find(({ name }) => /^(windows-1252|ISO-8859-1)$/.test(name))?.confidence ?? 0;
  const [best] = matches;
  return best && best.confidence >= western + CLEAR_LEAD ? best.name : "windows-1252";
}

/** Synchronous: for a small file, handing three calls to a thread costs more than reading it does. */
export function readBytes(path: string, position: number, length: number): Buffer {
  const file = openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(file, buffer, 0, length, position));
  } finally {
    closeSync(file);
  }
}

/** The text in pieces. Damaged bytes are refused, never replaced. */
export async function* textChunks({ path, start }: TextFile): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decode = (bytes?: Buffer): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new UserError('Part of it is not UTF-8 text. Set "encoding".');
    }
  };
  for await (const bytes of createReadStream(path, { start, highWaterMark: 2 ** 18 })) yield decode(bytes);
  yield decode();
}
