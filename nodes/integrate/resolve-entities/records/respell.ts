const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const YEAR = /^\(?(1[5-9]|20)\d\d\)?[.,]*$/;
const COMPACT = /^(1[5-9]|20)\d\d(0\d|1[0-2])[0-3]\d$/;
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d)/;
const MONTH_NAME = new RegExp(`\\b(${MONTHS.join("|")})[a-z]*`, "i");

export function isDate(cell: string): boolean {
  return YEAR.test(cell) || COMPACT.test(cell) || dateParts(cell) !== undefined;
}

/** A date as the digits `yyyymmdd`. Where day and month could be either, the comparison allows for the swap. */
export function respellDate(cell: string): string {
  const parts = dateParts(cell.replaceAll('"', ""));
  return parts ? parts.map((part) => part.padStart(2, "0")).join("") : cell;
}

function dateParts(cell: string): string[] | undefined {
  const yearFirst = YEAR_FIRST.exec(cell);
  if (yearFirst) return yearFirst.slice(1);
  const [, first = "", second = "", year] = YEAR_LAST.exec(cell) ?? [];
  if (year) return Number(second) > 12 ? [year, first, second] : [year, second, first];
  const month = cell.length < 32 ? MONTH_NAME.exec(cell)?.[1] : undefined;
  const [named, day] = [/\b\d{4}\b/.exec(cell)?.[0], /(?<!\d)\d\d?(?!\d)/.exec(cell)?.[0]];
  return month && named && day ? [named, String(MONTHS.indexOf(month.toLowerCase()) + 1), day] : undefined;
}

/** The quantity in a cell such as `$1,299.00` or `1.299,00 €`; NaN if it has none. */
export function quantityOf(cell: string): number {
  const digits = /-?\d[\d,. ]*(e[-+]?\d+)?/i.exec(cell)?.[0].replaceAll(" ", "");
  if (digits === undefined) return Number.NaN;
  return Number.parseFloat(
    /,\d\d?$/.test(digits) ? digits.replaceAll(".", "").replace(",", ".") : digits.replaceAll(",", ""),
  );
}

const ENTITIES: Readonly<Record<string, string>> = { "&amp;": "&", "&quot;": "", "&apos;": "'", "&nbsp;": " " };
const LETTERS: Readonly<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
  "’": "'",
};

/** Lower case without accents, with HTML entities decoded and every foreign punctuation mark a space. */
export function foldText(cell: string): string {
  return cell
    .replace(/&#(\d{2,5});|&\w+;/g, (entity, code) =>
      code ? String.fromCodePoint(Number(code)) : (ENTITIES[entity] ?? entity),
    )
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replace(/[^\0-\x7f]/gu, (char) => LETTERS[char] ?? (/[\p{L}\p{N}\p{M}]/u.test(char) ? char : " "));
}
