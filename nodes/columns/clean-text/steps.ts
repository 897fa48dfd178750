import { literalPattern } from "@/engine/pattern";
import { type Sql, sql } from "@/engine/sql";
import type { CleanTextSettings } from "./settings";

export interface CleaningStep {
  readonly reason: string;
  apply(text: Sql): Sql;
}

/** Not the zero-width joiners, which Persian, Indic scripts and emoji need. */
const INVISIBLE = String.raw`[\x00-\x08\x0E-\x1F\x7F\x{AD}\x{200B}\x{200E}\x{200F}\x{202A}-\x{202E}\x{2060}\x{FEFF}]`;
const SPACE = String.raw`[\s\pZ]`;
const CLASSES = {
  punctuation: String.raw`[\pP\pS]`,
  digits: String.raw`\p{Nd}`,
  letters: String.raw`[\pL\pM]`,
  spaces: SPACE,
};
/** A word with its English ending, so that the s of "baker's" is not raised as the B of "O'Brien" is; or a gap. */
const WORD_OR_GAP = String.raw`[\pL\pM\pN]+(?:['’](?:s|t|d|m|re|ve|ll)\b)?|[^\pL\pM\pN]+`;

const CASES = {
  lower: (text: Sql): Sql => sql`lower(${text})`,
  upper: (text: Sql): Sql => sql`upper(${text})`,
  title: (text: Sql): Sql => eachMatch(sql`lower(${text})`, WORD_OR_GAP, sql`upper(piece[1]) || piece[2:]`),
  sentence: (text: Sql): Sql =>
    eachMatch(sql`lower(${text})`, String.raw`(?s).*?(?:[.!?]\s+|$)`, sql`upper(piece[1]) || piece[2:]`),
};

export function cleaningSteps(settings: CleanTextSettings): CleaningStep[] {
  const { invisible, spaces, replacements, remove, letterCase, padTo } = settings;
  const tidying = { reason: "Tidied spaces", apply: (text: Sql): Sql => tidySpaces(text, spaces) };
  const steps: (CleaningStep | false)[] = [
    invisible && { reason: "Removed invisible characters", apply: (text) => replaced(text, INVISIBLE, "") },
    invisible && { reason: "Normalised Unicode", apply: (text) => sql`nfc_normalize(${text})` },
    tidying,
    replacements.length > 0 && { reason: "Replaced text", apply: (text) => replacements.reduce(findAndReplace, text) },
    ...[...new Set(remove)].map((what) => ({
      reason: `Removed ${what}`,
      apply: (text: Sql): Sql => (what === "accents" ? withoutAccents(text) : replaced(text, CLASSES[what], "")),
    })),
    replacements.length + remove.length > 0 && { ...tidying, reason: "Closed gaps" },
    letterCase !== "keep" && { reason: `Changed to ${letterCase} case`, apply: CASES[letterCase] },
    padTo !== undefined && {
      reason: "Padded with zeros",
      apply: (text) => sql`if(regexp_full_match(${text}, ${`\\d{1,${padTo}}`}), lpad(${text}, ${padTo}, '0'), ${text})`,
    },
    { reason: "Left empty", apply: (text) => sql`nullif(${text}, '')` },
  ];
  return steps.filter((step) => step !== false);
}

function replaced(text: Sql, pattern: string, replacement: string, options = "g"): Sql {
  return sql`regexp_replace(${text}, ${pattern}, ${replacement}, ${options})`;
}

function eachMatch(text: Sql, pattern: string, change: Sql): Sql {
  return sql`array_to_string(list_transform(regexp_extract_all(${text}, ${pattern}), lambda piece: ${change}), '')`;
}

function tidySpaces(text: Sql, spaces: CleanTextSettings["spaces"]): Sql {
  if (spaces === "keep") return text;
  const trimmed = replaced(text, `^${SPACE}+|${SPACE}+$`, "");
  return spaces === "trim"
    ? trimmed
    : replaced(trimmed, spaces === "tidy" ? String.raw`[\t\p{Zs}]+` : `${SPACE}+`, " ");
}

function findAndReplace(
  text: Sql,
  { find, replace, match, ignoreCase }: CleanTextSettings["replacements"][number],
): Sql {
  const options = ignoreCase ? "gi" : "g";
  if (match === "pattern") return replaced(text, find, replace, options);
  const pattern = match === "cell" ? `^${literalPattern(find)}$` : literalPattern(find);
  return replaced(text, pattern, replace.replaceAll("\\", "\\\\"), options);
}

/** Of Latin letters only: in other scripts the marks that `strip_accents` removes are vowels, or make another letter. */
function withoutAccents(text: Sql): Sql {
  const plain = sql`translate(strip_accents(piece), 'øØłŁđĐ', 'oOlLdD')`;
  const runs = String.raw`(?:\p{Latin}\pM*)+|\P{Latin}+`;
  return eachMatch(text, runs, sql`if(regexp_matches(piece, '^\\p{Latin}'), ${plain}, piece)`);
}
