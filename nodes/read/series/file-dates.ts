import { UserError } from "@/core/errors";
import type { DateOrder } from "../settings";

const MONTHS = "january february march april may june july august september october november december".split(" ");

const YEAR = "(?<year>(?:19|20)\\d\\d)";
const MONTH = "(?<month>0[1-9]|1[0-2])";
const DAY = "(?<day>0[1-9]|[12]\\d|3[01])";
const NAME = `(?<![a-z])(?<name>${MONTHS.map((month) => `${month.slice(0, 3)}(?:${month.slice(3)})?`).join("|")}|sept)(?![a-z])`;
const TIME = "(?:[-_ T]?(?<hour>[01]\\d|2[0-3])[-_.:h]?(?<minute>[0-5]\\d)(?:[-_.:]?(?<second>[0-5]\\d))?)?";
const GAP = "[-_./ ]";

/** The most exact first. `a` and `b` are a day and a month, in an order that the name does not tell. */
const PATTERNS = [
  `${YEAR}${GAP}?${MONTH}${GAP}?${DAY}${TIME}`,
  `${YEAR}${GAP}(?<month>1[0-2]|0?[1-9])${GAP}(?<day>[12]\\d|3[01]|0?[1-9])`,
  `(?<a>\\d\\d?)${GAP}(?<b>\\d\\d?)${GAP}${YEAR}`,
  `(?<a>[0-3]\\d)(?<b>[0-3]\\d)${YEAR}`,
  `(?<day>[12]\\d|3[01]|0?[1-9])${GAP}?${NAME}${GAP}?${YEAR}`,
  `${NAME}${GAP}(?<day>[12]\\d|3[01]|0?[1-9]),?${GAP}${YEAR}`,
  `${NAME}${GAP}?${YEAR}`,
  `${YEAR}${GAP}?${NAME}`,
  `${YEAR}${GAP}?q(?<quarter>[1-4])`,
  `q(?<quarter>[1-4])${GAP}?${YEAR}`,
  `${YEAR}${GAP}?${MONTH}`,
  `${YEAR}${GAP}(?<month>[1-9])`,
  `(?<![a-z])(?<month>1[0-2]|0?[1-9])${GAP}${YEAR}`,
  YEAR,
].map((pattern) => new RegExp(`(?<!\\d)${pattern}(?!\\d)`, "i"));

/** Where a file's path has a date. */
export function dateIn(path: string): RegExpExecArray | undefined {
  for (const pattern of PATTERNS) {
    const found = pattern.exec(path);
    if (found) return found;
  }
  return undefined;
}

/** The files with the dates in their names, oldest first. A month, quarter or year counts from its first day. */
export function byDate<File extends { readonly name: string }>(
  files: readonly File[],
  stated: DateOrder | undefined,
): (File & { readonly date: string })[] {
  const parts = files.map(({ name }) => {
    const groups = dateIn(name)?.groups;
    if (!groups)
      throw new UserError(`"${name}" has no date in its name, such as 2025-03. Rename it, or narrow the pattern.`);
    return groups;
  });
  const dayFirst = parts.some(({ a }) => Number(a) > 12);
  const monthFirst = parts.some(({ b }) => Number(b) > 12);
  const unclear = parts.findIndex(({ a, b }) => a !== undefined && Number(a) !== Number(b));
  if (dayFirst === monthFirst && unclear >= 0 && stated === undefined) {
    throw new UserError(`In "${files[unclear]?.name}", the day and the month cannot be told apart. Set "dateOrder".`);
  }
  const isMonthFirst = dayFirst === monthFirst ? stated === "mdy" : monthFirst;
  return files
    .map((file, index) => ({ ...file, date: isoDate(parts[index] ?? {}, isMonthFirst) }))
    .sort((a, b) => (a.date < b.date ? -1 : Number(a.date > b.date)));
}

function isoDate(parts: Partial<Record<string, string>>, isMonthFirst: boolean): string {
  const { year, a, b, name, quarter, hour, minute, second = "00" } = parts;
  const named = name && MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
  const month = parts.month ?? (isMonthFirst ? a : b) ?? named ?? (quarter ? 3 * Number(quarter) - 2 : 1);
  const day = parts.day ?? (isMonthFirst ? b : a) ?? 1;
  const date = [year, month, day].map((part) => String(part).padStart(2, "0")).join("-");
  return hour ? `${date} ${hour}:${minute}:${second}` : date;
}
