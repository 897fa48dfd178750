import { sumOf } from "@/algorithms/sums";
import type { Field } from "../rules/field";
import { DIGITS, frequencies, shapeOf, templateOf } from "../rules/forms";

const FEW_TEMPLATES = 6;
/** Too long for an acronym. */
const LONG_WORD = /\p{L}{6}/u;
const NUMBER = new RegExp(`(?:^-)?${DIGITS}(\\.${DIGITS}(?!\\.${DIGITS}))?`, "g");

function wordingOf(text: string): string {
  return templateOf(text).replace(NUMBER, DIGITS);
}

/** `7 kg` and `7 lb` say different things in one way. `7 kg`, `7kg` and `7 kilos` may be one thing in three. */
function areRivals(a: string, b: string): boolean {
  return a !== b && (shapeOf(a) !== shapeOf(b) || initialsOf(a) === initialsOf(b));
}

/**
 * Whether two wordings are surely one thing written in two ways: `7 kg` and `7 kilos`, `$7` and `7`, or two layouts of a
 * date. `1 day` and `2 days` are not, nor `12` and `12A`, nor `900` and `1,200`.
 */
function sayTheSame(a: string, b: string): boolean {
  if (a.split(DIGITS).length !== b.split(DIGITS).length || a === `${b}s` || b === `${a}s`) return false;
  const [ours = "", theirs = ""] = [a, b].map((wording) => wording.match(/\p{L}+/gu)?.join(" ") ?? "");
  if (ours === "" || theirs === "") return ours === theirs || /\p{Ll}{2}/u.test(ours + theirs);
  return /\p{Ll}/u.test(ours + theirs) && initialsOf(ours) === initialsOf(theirs);
}

function initialsOf(text: string): string {
  return text.replace(/(\p{L})\p{L}*/gu, "$1").toLowerCase();
}

function styleOf(text: string): string {
  if (/^\s|\s$|\s\s/.test(text)) return "spaced";
  if (text.toUpperCase() === text.toLowerCase()) return "";
  return text === text.toUpperCase() ? "capitals" : text === text.toLowerCase() ? "small" : "mixed";
}

/** A way to write a value that is not its column's usual way. */
export interface Oddity {
  readonly name: string;
  /** Whether it is a sign of a fault by itself. `IBM` among the names of other firms is not. */
  readonly isTelling: boolean;
}

export function oddityIn(field: Field): (text: string) => Oddity | undefined {
  const sample = field.sample();
  const wordings = frequencies(sample.map(wordingOf))
    .slice(0, FEW_TEMPLATES)
    .filter(([wording]) => wording.includes(DIGITS));
  const [[usual] = [""]] = wordings;
  if (sumOf(wordings.map(([, count]) => count)) >= 0.8 * sample.length) {
    return (text) => {
      const name = wordingOf(text);
      return areRivals(name, usual) ? { name, isTelling: sayTheSame(name, usual) } : undefined;
    };
  }
  const [[style] = [""]] = frequencies(sample.map(styleOf));
  return (text) => {
    const name = styleOf(text);
    if (name === "" || name === style) return undefined;
    return { name, isTelling: name === "spaced" || (style === "mixed" && LONG_WORD.test(text)) };
  };
}
