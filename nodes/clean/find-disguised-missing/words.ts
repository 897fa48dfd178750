import { count as inWords } from "@/core/words";
import { joined, type Sql, sql } from "@/engine/sql";
import type { Census } from "./census";
import type { Tally, Verdict } from "./finding";

/** These are never a value. All are in lower case, and without brackets around them. */
const NO_VALUE = [
  ...[
    "null",
    "\\n",
    "n/a",
    "n.a.",
    "n.a",
    "#n/a",
    "#na",
    "#null!",
    "#value!",
    "#ref!",
    "#div/0!",
    "nat",
    "nan",
    "undefined",
  ],
  ...["unknown", "missing", "not available", "not known", "not provided", "not given", "not specified", "not stated"],
  ...["not recorded", "not reported", "not set", "unspecified", "no data", "no value", "no information", "0000-00-00"],
  ...["0000-00-00 00:00:00", "00/00/0000", "k.a.", "unbekannt", "inconnu", "desconocido", "onbekend", "sconosciuto"],
];
/** Among words these can be a real answer: a garage of the type "none". */
const MAYBE_VALUE = ["none", "nil", "blank", "empty", "tbd", "tba", "tbc", "not applicable", "unk", "n/d", "nd", "n/k"];
/** Spelled like this, they are also names, sodium and an acronym. Programs write NaN, nan, NaT, NA and NULL. */
const ALSO_WORDS = ["Nan", "NAN", "Nat", "NAT", "nat", "Na", "Null"];
const KEY_ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm", "azertyuiop", "abcdefghij", "01234567890", "9876543210"];
const FILLER_EMAIL = /^(no-?e?mail|none|null|na|unknown|nobody|x+)@|^test@test\./;

/** Whether a value is worth a closer look, whatever its count. */
export function isOddSql(value: Sql): Sql {
  const bare = sql`trim(lower(${value}), ' ()[]<>')`;
  const keys = sql`regexp_replace(lower(${value}), '[^\\pL\\pN]', '', 'g')`;
  return sql`(strlen(${value}) <= 40 and (
    ${bare} in (${joined([...NO_VALUE, ...MAYBE_VALUE, "na"])}) or ${keys} = ''
    or (length(${keys}) >= 3 and replace(${keys}, left(${keys}, 1), '') = '')
    or (length(${keys}) >= 4 and contains(${KEY_ROWS.join(" ")}, ${keys}))
    or regexp_matches(lower(${value}), ${FILLER_EMAIL.source})))`;
}

/** Whether a value is a word or a mark for "missing", or something typed to get past a form. */
export function judgeWord(tally: Tally & { isStray: boolean }, census: Census): Verdict | undefined {
  const { value, count, isStray } = tally;
  const bare = value.toLowerCase().replace(/^[ ([<]+|[ )\]>]+$/g, "");
  const among = isStray ? ` The other values are ${census.kind}s.` : "";
  const standIn = (confidence: number): Verdict => ({
    confidence,
    evidence: `It is a usual way of writing "missing".${among}`,
  });
  if (value.trim() === "") return { confidence: 0.99, evidence: "It holds nothing but spaces." };
  // Among names or titles, a rare "Null" is a surname, and "Missing" a film.
  const mayBeName =
    !isStray && isVaried(census) && (count < 5 || !isSpike(tally, census)) && /^\p{Lu}\p{Ll}+$/u.test(value.trim());
  if (mayBeName) return ["missing", "unknown"].includes(bare) ? standIn(0.45) : undefined;
  if (!isStray && ALSO_WORDS.includes(value.trim()) && !isSpike(tally, census)) return standIn(0.45);
  if (NO_VALUE.includes(bare)) return standIn(0.98);
  // NA is also Namibia, and North America.
  if (bare === "na") {
    if (isStray || census.codeShare < 0.5 || census.distinct === 1) return standIn(0.95);
    return isVaried(census) ? undefined : standIn(0.45);
  }
  if (MAYBE_VALUE.includes(bare)) {
    // Among numbers, "nil" and "none" can be zero, and ND is "not detected".
    if (isStray) return standIn(["nil", "nd", "n/d"].includes(bare) || value === "none" ? 0.6 : 0.95);
    return isSpike(tally, census) ? standIn(0.9) : isVaried(census) && bare.length > 3 ? standIn(0.45) : undefined;
  }
  if (!/[\p{L}\p{N}]/u.test(value)) return judgeMark(value.trim(), isStray, census);
  if (isStray && census.strays <= 3 && count >= 2 && !/\d/.test(value)) {
    return { confidence: 0.45, evidence: `It is a lone word in a column of ${census.kind}s.` };
  }
  return judgeFiller(tally, census);
}

/** In a column of marks, such as + and -, a dash is a value. */
function judgeMark(mark: string, isStray: boolean, { commonest, odd }: Census): Verdict | undefined {
  if (!/^(\?+|[-–—－_]+|\.+|…|\*{2,}|#+)$/.test(mark)) return undefined;
  const others = commonest.filter(({ value }) => value.trim() !== mark);
  const isAmongMarks = others.some(
    ({ value }) => /^\s*[+*✓✔✗]+\s*$/.test(value) && odd.some((each) => each.value === value),
  );
  if (isAmongMarks && !isStray && !mark.startsWith("?")) return undefined;
  return { confidence: 0.95, evidence: "It is a mark, with no letter or digit." };
}

/** One key held down, a run along the keyboard, or a made-up address. Among categories, AAA and 111 are real. */
function judgeFiller(tally: Tally, census: Census): Verdict | undefined {
  const { value, count } = tally;
  const keys = value.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const isRun =
    (keys.length >= 3 && new Set(keys).size === 1) || (keys.length >= 4 && KEY_ROWS.some((row) => row.includes(keys)));
  const isDigits = /^\d+$/.test(keys);
  const isEmail = FILLER_EMAIL.test(value.toLowerCase());
  const isMeasure = census.kind === "number" && (value.includes(".") || Number(value) === 0) && !/^0{4}/.test(value);
  if (!isVaried(census) || !(isRun || isEmail) || isMeasure || (isDigits && keys.length < 5)) return undefined;
  const what = isEmail ? "It is a made-up address" : "It is a run of keys";
  if (isSpike(tally, census))
    return {
      confidence: 0.95,
      evidence: `${what}, in ${inWords(count, "cell")} of a column whose other values seldom repeat.`,
    };
  if (isDigits) return keys.length >= 9 && count >= 2 ? { confidence: 0.6, evidence: `${what}.` } : undefined;
  return isEmail || keys.length >= 4 || /^[xz]+$/.test(keys) ? { confidence: 0.6, evidence: `${what}.` } : undefined;
}

/** Whether the column holds names, codes or measures, rather than a few categories. */
function isVaried({ distinct, cells }: Census): boolean {
  return distinct >= 20 && distinct >= Math.min(200, cells / 10);
}

/** Whether a value is far commoner than all but a few others, which may be disguises too. */
function isSpike({ count }: Tally, census: Census): boolean {
  return isVaried(census) && count >= 3 && count >= 3 * (census.commonest[4]?.count ?? 1);
}
