import { UserError } from "@/core/errors";
import { count } from "@/core/words";

const MB = 2 ** 20;

export const LIMITS = {
  columns: 10_000,
  /** Of one row or record, and so of any one cell. */
  rowBytes: 16 * MB,
  depth: 100,
  jsonDocumentBytes: 500 * MB,
  workbookBytes: 4096 * MB,
  /** A workbook's shared texts are held in memory. */
  sharedStringBytes: 1024 * MB,
  /** How many times its own size a packed file may unpack to, once that is more than `smallBytes`. */
  packingRatio: 300,
  smallBytes: 64 * MB,
} as const;

export function checkColumns(columns: number): void {
  if (columns > LIMITS.columns) throw new UserError(`It is past the limit of ${count(LIMITS.columns, "column")}.`);
}

export function checkDepth(depth: number): void {
  if (depth > LIMITS.depth) throw new UserError(`Its nesting is past the limit of ${count(LIMITS.depth, "level")}.`);
}

export function checkSize(what: string, bytes: number, limit: number, advice = ""): void {
  if (bytes <= limit) return;
  throw new UserError(`${what} is past the limit of ${(limit / MB).toLocaleString("en-US")} MB. ${advice}`.trim());
}

export function checkRowSize(bytes: number): void {
  checkSize("The length of a cell or row", bytes, LIMITS.rowBytes);
}

export function checkPacking(packed: number, unpacked: number): void {
  if (unpacked <= Math.max(LIMITS.smallBytes, packed * LIMITS.packingRatio)) return;
  throw new UserError(`Its unpacked size is past the limit of ${LIMITS.packingRatio} times its own.`);
}
