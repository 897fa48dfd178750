import { raw, type Sql, sql } from "@/engine/sql";
import type { DecimalMark } from "../settings";
import { digitsOf, isPlainNumber, surveyDigits } from "./digits";
import { type Spelling, simpleSpelling, type Typed, whole } from "./spelling";
import type { Survey } from "./survey";

const SPACES = " \u00a0\u202f";
const DOUBLE_DIGITS = 15;
const INTEGER_DIGITS = 18;
const DECIMAL_DIGITS = 38;
/** Up to here a fraction is probably money, which has to add up exactly. */
const MONEY_SCALE = 4;

export const INTEGER = simpleSpelling(
  "number",
  `0|-?[1-9]\\d{0,${INTEGER_DIGITS - 1}}`,
  (text) => sql`${text}::bigint`,
);

/** Numbers with a given decimal mark. Leading zeros and a plus sign make a value a code, unless `lenient`. */
export function decimalSpelling(mark: DecimalMark, lenient: boolean): Spelling {
  const [point, thousands] = mark === "point" ? [".", ","] : [",", "."];
  const groups = [thousands, "'", "’", ...SPACES].map((between) => `[1-9]\\d{0,2}(?:[${between}]\\d{3})+`);
  const indian = mark === "point" ? ["[1-9]\\d?(?:,\\d\\d)+,\\d{3}"] : [];
  const units = `(?:${[lenient ? "\\d+" : "0|[1-9]\\d*", ...groups, ...indian].join("|")})`;
  const fraction = `[${point}]\\d+`;
  const power = "0?[12]?\\d?\\d";
  const sign = lenient ? "[-−+]?" : "[-−]?";
  // Accountants' negatives need a fraction: "(1)" is a footnote's mark, and "1990-" an open range.
  const owed = lenient ? `${units}(?:${fraction})?` : units + fraction;
  // An exponent needs a sign or a fraction: "12E3" is a code.
  const scientific = `\\d(?:${fraction})?e[-+]${power}|\\d${fraction}e${power}`;

  const plain = (text: Sql): Sql => {
    const bare = sql`translate(${text}, ${`${point}−(${thousands}'’)${SPACES}`}, '.--')`;
    return sql`if(suffix(${text}, '-'), '-' || rtrim(${bare}, '-'), ${bare})`;
  };
  const label = `Decimal ${mark}`;
  return {
    family: "number",
    pattern: whole(`${sign}(?:${units}(?:${fraction})?|${fraction}|${scientific})|\\(${owed}\\)|${owed}-`),
    choice: { label, setting: { decimal: mark } },
    read: (text) => sql`try_cast(${plain(text)} as double)`,
    async convert(text, survey, isForced) {
      // Most numbers need no rewriting, which costs more than this test.
      const isPlain =
        mark === "point" &&
        (survey.known(text)?.every(isPlainNumber) ||
          (await survey.holds(text, sql`try_cast(${text} as double) is not null`)));
      const typed = await narrowest(text, isPlain ? text : plain(text), survey, isForced);
      return { remark: mark === "comma" ? "was read with a decimal comma" : undefined, ...typed };
    },
  };
}

/** `plain` is `text` with a point, a leading minus and no thousands marks. */
async function narrowest(text: Sql, plain: Sql, survey: Survey, isForced: boolean): Promise<Typed> {
  const known = survey.known(plain);
  const { units, scale, hasPower, isWhole, looksLikeCode, hasTwins } = known?.every(isPlainNumber)
    ? digitsOf(known)
    : await surveyDigits(text, plain, survey);
  const stays = (reason: string): Typed => ({ value: text, remark: `stays text: ${reason}` });
  const tooLong = stays("it has more digits than a number can keep");
  if (scale === 0 && !hasPower) {
    if (looksLikeCode && !isForced) return stays("its groups of digits may be phone numbers or codes");
    if (units <= INTEGER_DIGITS) return { value: sql`${plain}::bigint` };
    if (!isForced) return tooLong;
  }

  // Programs that hold whole numbers as doubles write every one of them so, ids included.
  if (isWhole && units <= INTEGER_DIGITS) return { value: sql`${plain}::decimal(20, 1)::bigint` };

  const double = sql`${plain}::double`;
  const significant = sql`strlen(trim(replace(ltrim(split_part(lower(${plain}), 'e', 1), '-'), '.', ''), '0'))`;
  const [twins, fitsDouble] = await Promise.all([
    !isForced && !hasPower && hasTwins(),
    (!hasPower && units + scale <= DOUBLE_DIGITS) ||
      survey.holds(text, sql`${significant} <= ${DOUBLE_DIGITS} or ${double}::varchar = lower(${plain})`),
  ]);
  if (twins) return stays("it has values such as 1.1 and 1.10, which would become the same");
  const decimal = (digits: number): Typed => ({ value: sql`${plain}::${raw(`decimal(${digits}, ${scale})`)}` });
  if (!hasPower && scale <= MONEY_SCALE && units + scale <= INTEGER_DIGITS) return decimal(INTEGER_DIGITS);
  if (fitsDouble) return { value: double };
  return !hasPower && units + scale <= DECIMAL_DIGITS ? decimal(DECIMAL_DIGITS) : tooLong;
}
