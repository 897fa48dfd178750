import { format, getFormatDateInfo, getFormatFromId, isDateFormat } from "numfmt";

const DAY_MS = 86_400_000;
const DIGITS_SHOWN = 15;
const LAST_SERIAL = 2_958_465;
/** Built-in formats whose pattern depends on an East Asian locale. */
const LOCAL_DATES = [27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58];
const LOCAL_TIMES = [32, 33, 34, 35];

/** Turns a cell's stored number into text. */
export type NumberReader = (stored: string) => string;

export function builtInPattern(id: number): string {
  if (LOCAL_DATES.includes(id)) return "yyyy-mm-dd";
  return LOCAL_TIMES.includes(id) ? "hh:mm:ss" : getFormatFromId(id) || "General";
}

/** Dates and times come in ISO form, and codes as they are shown. Any other number keeps its full value. */
export function numberReader(pattern: string, countsFrom1904: boolean): NumberReader {
  const shown = (stored: string): string => format(pattern, Number(stored), { throws: false, nbsp: false });
  const bare = pattern.replace(/"[^"]*"|\[(?![hms]+\])[^\]]*\]|[_*]./gi, "").replaceAll("\\", "");
  if (/\[[hms]+\]/i.test(bare)) return shown;
  if (isDate(pattern)) return dateReader(pattern, /\.0/.test(bare), countsFrom1904);
  const isCode = /00|[0#][-\s)/]+[0#]/.test(bare) && !/[,%?E]|^[^.]*\.[0#]*[^.]*$/i.test(bare);
  return isCode ? (stored) => (Number.isInteger(Number(stored)) ? shown(stored) : plainNumber(stored)) : plainNumber;
}

/** Excel keeps 15 digits; the rest of a stored fraction is the noise of binary arithmetic. */
export function plainNumber(stored: string): string {
  if (/^-?\d+$/.test(stored) || !Number.isFinite(Number(stored))) return stored;
  return String(Number(Number(stored).toPrecision(DIGITS_SHOWN)));
}

function isDate(pattern: string): boolean {
  try {
    return isDateFormat(pattern);
  } catch {
    // Excel too shows a number plainly when it cannot make sense of the format.
    return false;
  }
}

function dateReader(pattern: string, showsFraction: boolean, countsFrom1904: boolean): NumberReader {
  const { year, month, day, hours, minutes, seconds } = getFormatDateInfo(pattern);
  const [hasDate, hasTime] = [year || month || day, hours || minutes || seconds];
  const step = showsFraction ? 1 : 1000;
  return (stored) => {
    const serial = Number(stored);
    if (!(serial >= 0 && serial <= LAST_SERIAL)) return plainNumber(stored);
    // Excel counts a 29 February 1900 that never was.
    const epoch = countsFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, serial < 60 ? 31 : 30);
    const iso = new Date(epoch + Math.round((serial * DAY_MS) / step) * step).toISOString();
    return iso.slice(hasDate ? 0 : 11, hasTime ? (showsFraction ? 23 : 19) : 10).replace("T", " ");
  };
}
