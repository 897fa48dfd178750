import { grouped } from "@/algorithms/grouping";
import type { Field } from "../rules/field";
import { DIGITS, frequencies, templateOf, withNumbersOf } from "../rules/forms";
import { respell } from "./by-spelling";
import { type Fix, quoted } from "./fix";
import type { Web } from "./web";

const LEAST_SIGHTINGS = 8;
const LEAST_SHARE = 0.15;
const MOST_WORDS = 5000;
const SURE = 0.9;

/** The characters that keep standing in for others in the slips that are certain, as `0` does for `o` after scanning. */
export function strayCharacters(fixes: readonly Fix[]): string[] {
  const pairs = new Map<string, string>();
  for (const { field, row, after, sure } of fixes) {
    if (sure && field.at(row) >= 0) pairs.set(field.textAt(row) ?? "", field.dictionary.text(after) ?? "");
  }
  const strays = [...pairs].flatMap(([before, after]) => {
    if (before.length !== after.length || templateOf(before) === templateOf(after)) return [];
    const wrong = new Set(before.split("").filter((char, at) => char !== after[at]));
    return wrong.size === 1 && before.toLowerCase() !== after.toLowerCase() ? [...wrong] : [];
  });
  return frequencies(strays)
    .filter(([, seen]) => seen >= LEAST_SIGHTINGS && seen >= LEAST_SHARE * strays.length)
    .map(([char]) => char);
}

/** Reads stray characters as wildcards, which settles values that are too short or too garbled for their spelling to. */
export function fixesByHabit(web: Web, field: Field, strays: readonly string[]): Fix[] {
  if (strays.length === 0 || field.distinct > MOST_WORDS) return [];
  const { dictionary } = field;
  const held = dictionary.texts.flatMap((text, code) =>
    field.count(code) > 0 ? { text, code, rows: field.count(code) } : [],
  );
  const values = byLength(held);
  const templates = new Map<string, number>();
  for (const { text, rows } of held) templates.set(templateOf(text), (templates.get(templateOf(text)) ?? 0) + rows);
  const wordings = byLength([...templates].map(([text, rows]) => ({ text, rows })));
  return held.flatMap(({ text, code, rows }) => {
    const stray = strays.find((char) => text.includes(char));
    if (stray === undefined) return [];
    const template = templateOf(text);
    const isOdd = (templates.get(template) ?? 0) <= 0.02 * field.filled;
    const least = isOdd && field.form.isMisshapen(text) ? 1 : 5 * rows;
    const reading = readingOf(text, values, strays, least);
    const wording = isOdd ? readingOf(template, wordings, strays, 20 * (templates.get(template) ?? 0)) : undefined;
    // A stray character beside a number may have been one of its digits, which only a whole value can show.
    const chosen =
      reading ?? (wording?.text.split(DIGITS).length === template.split(DIGITS).length ? wording : undefined);
    if (!chosen || chosen.share < 0.5) return [];
    const after = dictionary.codeOf(reading ? chosen.text : withNumbersOf(text, chosen.text));
    if (dictionary.template(after) === template) return [];
    const reason = `In this table, ${quoted(stray)} often stands for another character.`;
    const confidence = chosen.share * 0.98;
    return respell(web, code, {
      field,
      after,
      rule: "A stray character",
      reason,
      confidence,
      sure: chosen.share >= SURE,
    });
  });
}

interface Word {
  readonly text: string;
  readonly rows: number;
}

function byLength(words: readonly Word[]): Map<number, Word[]> {
  return grouped(words, ({ text }) => text.length);
}

/** The commonest word that a text could be, and its share of all that it could be. */
function readingOf(
  text: string,
  words: ReadonlyMap<number, readonly Word[]>,
  strays: readonly string[],
  leastRows: number,
): { text: string; share: number } | undefined {
  const fits = (word: string): boolean => {
    for (let at = 0; at < text.length; at++)
      if (text[at] !== word[at] && !strays.includes(text[at] ?? "")) return false;
    return word !== text;
  };
  const strayCount = (word: string): number => word.split("").filter((char) => strays.includes(char)).length;
  const readings = (words.get(text.length) ?? [])
    .filter((word) => fits(word.text) && strayCount(word.text) < strayCount(text))
    .sort((a, b) => b.rows - a.rows || (a.text < b.text ? -1 : 1));
  const [best] = readings;
  if (!best || best.rows < leastRows) return undefined;
  return { text: best.text, share: best.rows / readings.reduce((sum, { rows }) => sum + rows, 0) };
}
