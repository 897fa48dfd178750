import { MONTHS, WEEKDAYS } from "./calendar";
import type { Branch, Condition, Pattern, Piece, Program, Test } from "./language";
import { momentWords } from "./words/moments";
import { numberWords } from "./words/numbers";
import { figure, quoted } from "./words/phrases";
import { nameOf, stepWords } from "./words/text";

const MOST_LOOKUPS = 3;

/** A program in plain words: a sentence for its lookups, and one for each branch. */
export function inWords({ lookups, branches }: Program, columns: readonly string[]): string[] {
  const shown = lookups
    .slice(0, MOST_LOOKUPS)
    .map(({ inputs, output }) => `${inputs.map(quoted).join(", ")} gives ${output ? quoted(output) : "nothing"}`);
  if (lookups.length > MOST_LOOKUPS) shown.push(`and ${lookups.length - MOST_LOOKUPS} more`);
  const clauses = [
    ...(shown.length > 0 ? [`exactly as in the examples: ${shown.join("; ")}`] : []),
    ...branches.map((branch, index) => branchWords(branch, columns, index === branches.length - 1)),
  ];
  return clauses.map((clause, index) =>
    index > 0 ? `Otherwise, ${clause}.` : `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`,
  );
}

function branchWords({ when, pieces }: Branch, columns: readonly string[], isLast: boolean): string {
  const parts = pieces.map((piece) => pieceWords(piece, columns));
  const action =
    parts.length > 0
      ? `write ${parts.join(parts.some((part) => /, \w/.test(part)) ? "; then " : ", then ")}`
      : "leave it empty";
  if (when.length === 0) return isLast ? action : `where possible, ${action}`;
  return `if ${when.map((condition) => conditionWords(condition, columns)).join(" and ")}, ${action}`;
}

function pieceWords(piece: Piece, columns: readonly string[]): string {
  if (piece.kind === "constant") return piece.text === " " ? "a space" : quoted(piece.text);
  const text = piece.steps.reduce(stepWords, columns[piece.column] ?? "");
  if (piece.kind === "text") return text;
  return piece.kind === "number" ? numberWords(piece, text) : momentWords(piece, text);
}

function one(pattern: Pattern): string {
  const name = nameOf(pattern);
  return pattern.kind === "text" ? name : `${/^[aeiou]/.test(name) ? "an" : "a"} ${name}`;
}

function conditionWords({ column, test, negated }: Condition, columns: readonly string[]): string {
  const say = (yes: string, no: string, rest: string): string => `${columns[column]} ${negated ? no : yes} ${rest}`;
  switch (test.kind) {
    case "holds": {
      const { pattern, times } = test;
      if (times > 1 && nameOf(pattern) === "word") return say("has", "does not have", `${times} words or more`);
      return say(
        "has",
        "does not have",
        one(pattern) + (times > 1 ? ` at least ${times === 2 ? "twice" : `${times} times`}` : ""),
      );
    }
    case "starts":
      return say("starts", "does not start", `with ${one(test.pattern)}`);
    case "ends":
      return say("ends", "does not end", `with ${one(test.pattern)}`);
    case "shape":
      return say("looks", "does not look", `like ${quoted(test.shape)}`);
    case "longer":
      return say("is", "is not", `longer than ${test.than} characters`);
    case "below":
    case "at-least":
      return say("is", "is not", limitWords(test));
    case "empty":
      return say("is", "is not", "empty");
  }
}

function limitWords({ kind, of, limit }: Extract<Test, { limit: number }>): string {
  if (of === "number") return `${kind === "below" ? "below" : "at least"} ${figure(limit)}`;
  const name = { hour: `${limit}:00`, weekday: WEEKDAYS[limit - 1], month: MONTHS[limit - 1], year: limit }[of];
  return kind === "below" ? `before ${name}` : `${name} or later`;
}
