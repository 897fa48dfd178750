import type { CaseStyle, Pattern, Step, Token } from "../language";
import { counted, ordinal, quoted } from "./phrases";

const TOKENS: Readonly<Record<Token, string>> = {
  word: "word",
  chunk: "unspaced part",
  number: "number",
  digits: "run of digits",
  letters: "run of letters",
  code: "run of letters or digits",
  phrase: "run of words",
  capitalised: "capitalised word",
  capitals: "run of capitals",
  smalls: "run of small letters",
  hump: "camel-case word",
  initial: "initial",
  letter: "letter",
  capital: "capital",
  digit: "digit",
  spaces: "space",
  punctuation: "punctuation mark",
  brackets: "part in brackets",
};

export const CASE_WORDS: Readonly<Record<CaseStyle, string>> = {
  upper: "in capitals",
  lower: "in small letters",
  title: "with each word capitalised",
  sentence: "in sentence case",
  capital: "starting with a capital",
  pascal: "in PascalCase",
  camel: "in camelCase",
};

const SIDES = {
  after: "what follows",
  before: "what comes before",
  from: "what starts at",
  through: "what ends with",
} as const;

export function nameOf(pattern: Pattern): string {
  switch (pattern.kind) {
    case "token":
      return TOKENS[pattern.token];
    case "text":
      return quoted(pattern.text);
    case "digits":
      return `run of ${pattern.length} digits`;
    case "shape":
      return `part like ${quoted(pattern.shape)}`;
  }
}

/** The result of a step, given the words for what it starts from. */
export function stepWords(text: string, step: Step): string {
  switch (step.kind) {
    case "match":
      return `the ${ordinal(step.nth)} ${nameOf(step.pattern)} of ${text}`;
    case "cut":
      return `${SIDES[step.keep]} the ${ordinal(step.nth)} ${nameOf(step.pattern)}${step.optional ? " (or all, if there is none)" : ""} in ${text}`;
    case "field":
      return `the ${ordinal(step.nth)} part of ${text} split at ${quoted(step.separator)}`;
    case "slice":
      return sliceWords(text, step.start, step.end);
    case "join": {
      const all = `every ${nameOf(step.pattern)} of ${text}${step.reversed ? " in reverse" : ""}`;
      if (step.glue) return `${all} joined by ${step.glue === " " ? "single spaces" : quoted(step.glue)}`;
      return nameOf(step.pattern) === TOKENS.digits ? `the digits of ${text}` : `${all} run together`;
    }
    case "replace":
      return step.by
        ? `${text} with ${quoted(step.by)} for each ${nameOf(step.pattern)}`
        : `${text} without any ${nameOf(step.pattern)}`;
    case "count":
      return `${step.add > 0 ? "one more than " : ""}the count of each ${nameOf(step.pattern)} in ${text}`;
    case "pad":
      return `${text} padded with ${step.fill === "0" ? "zeros" : "spaces"} to ${counted(step.width, "character")}`;
    case "each":
      return `${stepWords("each part", step.step)} of ${text} split at ${quoted(step.separator)}, joined by ${quoted(step.glue)}`;
    case "unpad":
      return `${text} without leading zeros`;
    case "case":
      return `${text}, ${CASE_WORDS[step.style]}`;
    case "unaccent":
      return `${text} without accents`;
    case "trim":
      return `${text} without spaces around it`;
  }
}

function sliceWords(text: string, start: number, end: number | null): string {
  const some = (amount: number): string => (Math.abs(amount) === 1 ? "character" : `${Math.abs(amount)} characters`);
  if (end === null)
    return start < 0 ? `the last ${some(start)} of ${text}` : `${text} without its first ${some(start)}`;
  if (start === 0) return end > 0 ? `the first ${some(end)} of ${text}` : `${text} without its last ${some(end)}`;
  if (end - start === 1) return `the ${ordinal(start < 0 ? start : end)} character of ${text}`;
  return `the ${ordinal(start < 0 ? start : start + 1)} to the ${ordinal(end < 0 ? end - 1 : end)} character of ${text}`;
}
