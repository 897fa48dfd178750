import type { CaseStyle, Side, Step } from "./language";
import { finderOf, nthMatch, type Range } from "./patterns";

/** Gives the empty text where it does not apply. */
export type Edit = (text: string) => string;

const COMPOUND = /\u200d|[\p{M}\u{10000}-\u{10ffff}]/u;
const CHARACTER = /\p{RI}\p{RI}|\P{M}(?:\p{M}|\p{Emoji_Modifier}|\u200d\P{M})*|\p{M}/gu;

/** A text as a list of what a reader takes for characters. For most texts that is the text itself. */
export function charactersOf(text: string): string | string[] {
  return COMPOUND.test(text) ? (text.match(CHARACTER) ?? []) : text;
}

export function sideOf(text: string, keep: Side, [start, end]: Range): string {
  if (keep === "after" || keep === "from") return text.slice(keep === "after" ? end : start).trim();
  return text.slice(0, keep === "before" ? start : end).trim();
}

export function withoutAccents(text: string): string {
  return text
    .normalize("NFD")
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, "")
    .normalize();
}

const upper: Edit = (text) => text.toUpperCase();
const lower: Edit = (text) => text.toLowerCase();
/** The letter after an apostrophe is a capital in O'Neil, and not in King's. */
const WORD_START = /(?<![\p{L}\p{M}\d'’])\p{L}|(?<=(?<!\p{L})\p{L}['’])\p{L}(?=\p{L}{2})/gu;
const title: Edit = (text) => lower(text).replace(WORD_START, upper);
const capital: Edit = (text) => text.replace(/\p{L}/u, upper);
const pascal: Edit = (text) => title(text).replace(/[^\p{L}\p{M}\d]+/gu, "");

export const CASES: Readonly<Record<CaseStyle, Edit>> = {
  upper,
  lower,
  title,
  capital,
  pascal,
  sentence: (text) => capital(lower(text)),
  camel: (text) => pascal(text).replace(/\p{L}/u, lower),
};

export function compileSteps(steps: readonly Step[]): Edit {
  const edits = steps.map(compileStep);
  return (text) => {
    let value = text;
    for (const edit of edits) value = value && edit(value);
    return value;
  };
}

export function compileStep(step: Step): Edit {
  switch (step.kind) {
    case "match": {
      const find = finderOf(step.pattern);
      return (text) => {
        const range = nthMatch(find, text, step.nth);
        return range ? text.slice(range[0], range[1]) : "";
      };
    }
    case "cut": {
      const find = finderOf(step.pattern);
      return (text) => {
        const range = nthMatch(find, text, step.nth);
        if (range) return sideOf(text, step.keep, range);
        return step.optional ? text.trim() : "";
      };
    }
    case "field":
      return (text) => {
        const fields = text.split(step.separator);
        return fields.length > 1 ? (fields.at(step.nth > 0 ? step.nth - 1 : step.nth)?.trim() ?? "") : "";
      };
    case "slice":
      return (text) => slice(text, step.start, step.end);
    case "join": {
      const find = finderOf(step.pattern);
      return (text) => {
        const parts = find(text).map(([start, end]) => text.slice(start, end));
        return (step.reversed ? parts.reverse() : parts).join(step.glue);
      };
    }
    case "replace": {
      const find = finderOf(step.pattern);
      return (text) => replaced(text, find(text), step.by).trim();
    }
    case "count": {
      const find = finderOf(step.pattern);
      return (text) => String(find(text).length + step.add);
    }
    case "pad":
      return (text) => (step.fill === " " || /^\d/.test(text) ? text.padStart(step.width, step.fill) : "");
    case "each": {
      const edit = compileStep(step.step);
      return (text) => {
        const items = text.split(step.separator).map(edit);
        return items.includes("") ? "" : items.join(step.glue);
      };
    }
    case "unpad":
      return (text) => text.replace(/^0+(?=[\p{L}\d])/u, "");
    case "case":
      return CASES[step.style];
    case "unaccent":
      return withoutAccents;
    case "trim":
      return (text) => text.trim();
  }
}

function slice(text: string, start: number, end: number | null): string {
  const characters = charactersOf(text);
  // "The first three" of two characters are those two, but a stretch in the middle must be there in full.
  if (start !== 0 && Math.max(-start, end ?? 0) > characters.length) return "";
  const kept = characters.slice(start, end ?? undefined);
  return typeof kept === "string" ? kept : kept.join("");
}

function replaced(text: string, ranges: readonly Range[], by: string): string {
  let result = "";
  let at = 0;
  for (const [start, end] of ranges) {
    result += text.slice(at, start) + by;
    at = end;
  }
  return result + text.slice(at);
}
