import type { Field } from "../rules/field";
import { DIGITS, frequencies, shapeOf, templateOf } from "../rules/forms";

const FEW_TEMPLATES = 6;
const NUMBER = new RegExp(`(?:^-)?${DIGITS}(\\.${DIGITS}(?!\\.${DIGITS}))?`, "g");

function wordingOf(text: string): string {
  return templateOf(text).replace(NUMBER, DIGITS);
}

/** `7 kg` and `7 lb` say different things in one way. `7 kg`, `7kg` and `7 kilos` may be one thing in three. */
function areRivals(a: string, b: string): boolean {
  const initials = (text: string): string => text.replace(/(\p{L})\p{L}*/gu, "$1").toLowerCase();
  return a !== b && (shapeOf(a) !== shapeOf(b) || initials(a) === initials(b));
}

function styleOf(text: string): string {
  if (/^\s|\s$|\s\s/.test(text)) return "spaced";
  if (text.toUpperCase() === text.toLowerCase()) return "";
  return text === text.toUpperCase() ? "capitals" : text === text.toLowerCase() ? "small" : "mixed";
}

/** Names the way in which a value is written, if that is not the column's usual way. */
export function oddityIn(field: Field): (text: string) => string | undefined {
  const sample = field.sample();
  const wordings = frequencies(sample.map(wordingOf))
    .slice(0, FEW_TEMPLATES)
    .filter(([wording]) => wording.includes(DIGITS));
  const [[usual] = [""]] = wordings;
  if (wordings.reduce((sum, [, count]) => sum + count, 0) >= 0.8 * sample.length)
    return (text) => (areRivals(wordingOf(text), usual) ? wordingOf(text) : undefined);
  const [[style] = [""]] = frequencies(sample.map(styleOf));
  return (text) => (["", style].includes(styleOf(text)) ? undefined : styleOf(text));
}
