import { commonest, type GridRow, isBlank } from "../../grid/row";
import { NONE, type ReadOptions } from "../../settings";
import { type Dialect, parseRecords } from "./records";

/** A comma is the likeliest to stand inside a cell, so it gives way when another separator does as well. */
const DELIMITERS = ["\t", ";", "|", ",", "\x01", "~", "^", "¦"];
const ROWS_TRIED = 60;

/** The dialect under which the start of a file is most like a table. Whatever is stated is kept. */
export function detectDialect(head: string, isWhole: boolean, stated: Partial<ReadOptions>): Dialect {
  const bytes = Buffer.from(head);
  const plain: Dialect = {
    delimiter: stated.delimiter ?? NONE,
    quote: stated.quote ?? '"',
    escaping: stated.escaping ?? "doubled",
    padded: false,
  };
  const delimiters = stated.delimiter ? [stated.delimiter] : DELIMITERS.filter((mark) => head.includes(mark));
  let best = { dialect: plain, score: 0 };
  for (const dialect of delimiters.flatMap((delimiter) => variations({ ...plain, delimiter }, head, stated))) {
    // A first row that is longer than the sample is judged by what there is of it.
    const isLast = isWhole || !/[\r\n]/.test(head);
    const { rows } = parseRecords(bytes, 1, dialect, { isLast, mostRows: ROWS_TRIED });
    const score = tableLikeness(rows, dialect);
    if (score > best.score) best = { dialect, score };
  }
  return best.dialect;
}

/** The usual form first, then each other one that the text shows a sign of. */
function variations(usual: Dialect, head: string, stated: Partial<ReadOptions>): Dialect[] {
  const { delimiter } = usual;
  const others: [boolean, Partial<Dialect>][] = [
    [delimiter !== "\t" && head.includes(`${delimiter} "`), { padded: true }],
    [!stated.escaping && head.includes('\\"'), { escaping: "backslash" }],
    [!stated.quote && head.includes(`${delimiter}'`), { quote: "'" }],
    [
      !stated.quote && !stated.escaping && head.includes(`${delimiter}'`) && head.includes("\\'"),
      { quote: "'", escaping: "backslash" },
    ],
    [!stated.quote && delimiter === "\t" && head.includes('"'), { quote: NONE }],
  ];
  return [usual, ...others.flatMap(([isShown, change]) => (isShown ? [{ ...usual, ...change }] : []))];
}

/** Mostly the share of rows that have the usual number of cells; 0 if the file is better taken as one column. */
function tableLikeness(parsed: readonly GridRow[], { delimiter }: Dialect): number {
  const rows = parsed.filter((row) => !isBlank(row) || row.cells.length > 1);
  const split = rows.filter((row) => row.cells.length > 1);
  const width = commonest(split.map((row) => row.cells.length));
  if (width === undefined || (rows[0] !== split[0] && !isTableUnderTitle(rows, split, delimiter))) return 0;
  const regular = split.filter((row) => row.cells.length === width);
  const cells = regular.flatMap((row) => row.cells);
  const stillQuoted = cells.filter((cell) => /^\s*"|\\"|^'.*'$/s.test(cell)).length / cells.length;
  const splitsFirst = rows[0] === split[0] ? 0.05 : 0;
  const breadth = 0.02 * Math.log2(width) - (delimiter === "," ? 0.021 : 0);
  return (regular.length + split.length) / 2 / rows.length + splitsFirst + breadth - 0.2 * stillQuoted;
}

/** When the first line has no separator, those below may be mere punctuation, as in a list of "Smith, Ann". */
function isTableUnderTitle(rows: readonly GridRow[], split: readonly GridRow[], delimiter: string): boolean {
  const [top] = split;
  if (!top || split.length < 2 || DELIMITERS.indexOf(delimiter) > 3) return false;
  const first = rows.indexOf(top);
  const span = rows.findLastIndex((row) => row.cells.length > 1) - first + 1;
  const isSetApart = top.line > (rows[first - 1]?.endLine ?? 0) + 1;
  const isProse = split.every(({ cells }) => cells.slice(1).every((cell) => cell.startsWith(" ")));
  const isDecimal = split.every(({ text = "" }) => /^-?[\d.]+,\d+$/.test(text));
  const isSolid = split.length >= 0.8 * span && (isSetApart || split.length >= rows.length - span);
  return isSolid && !isDecimal && (!isProse || (isSetApart && split.length > rows.length / 2));
}
