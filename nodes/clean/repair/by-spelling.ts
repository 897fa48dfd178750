import { count } from "@/core/words";
import { type Field, NULL } from "../rules/field";
import { withNumbersOf } from "../rules/forms";
import type { Sheet } from "../rules/sheet";
import { isPlain } from "./determinants";
import type { Fix } from "./fix";
import type { Lexicon } from "./lexicon";
import { differInAccents, isSlip, isTelltale } from "./slips";
import { LEAST_OF_A_WORD, vocabularyOf } from "./vocabulary";
import type { Web } from "./web";

/** How much commoner than a misspelling its word must be. */
const LEAST_RATIO = 4;

/** How often, before anything is known of a column, a real value lies so many slips from a commoner one. */
const CHANCE_OF_NEARNESS = [0.002, 0.02, 0.1];
const SURE = 0.95;
/** So few near values do not show that a column has slips: `Iceland` may be meant, beside `Ireland`. */
const FEW_MISSPELLINGS = 2;

interface Misspelling {
  readonly template: string;
  readonly word: string;
  readonly slips: number;
  /** Whether no other word is as near and nearly as common. */
  readonly isUnrivalled: boolean;
}

/**
 * Rare values that are a slip from a common one, or from one in a reference table. Numbers are masked, so `12 pakcets`
 * is a misspelling of `7 packets`. The more rare values a column has that are near nothing, the likelier it is that a
 * near one is real too.
 */
export function fixesBySpelling(sheet: Sheet, web: Web, field: Field): Fix[] {
  const vocabulary = vocabularyOf(sheet, field);
  if (!vocabulary) return [];
  const { rows, codes, listed, lexicon } = vocabulary;
  const rowsOf = (template: string): number => rows.get(template) ?? 0;
  const misspellings: Misspelling[] = [];
  let strangers = 0;
  for (const template of rows.keys()) {
    if (listed.has(template) || rowsOf(template) > field.filled / LEAST_RATIO) continue;
    const { words, slips } = lexicon.nearest(template);
    const [word, rival] = words
      .filter(
        (word) => (listed.has(word) || rowsOf(word) >= LEAST_RATIO * rowsOf(template)) && isSlip(template, word, slips),
      )
      .sort((a, b) => rowsOf(b) - rowsOf(a) || (a < b ? -1 : 1));
    if (word === undefined) strangers += Number(rowsOf(template) < LEAST_OF_A_WORD);
    else misspellings.push({ template, word, slips, isUnrivalled: !rival || rowsOf(word) > 20 * rowsOf(rival) });
  }
  const crowding = misspellings.length > 0 ? crowdingOf(lexicon, rowsOf) : 0;
  return misspellings.flatMap(({ template, word, slips, isUnrivalled }) => {
    const chance = Math.max(slips > 0 ? crowding : 0, CHANCE_OF_NEARNESS[Math.min(slips, 2)] ?? 1);
    const confidence = 1 - Math.min(1, ((strangers + 1) * chance) / misspellings.length);
    const isRare =
      (slips === 0 && (/\p{L}/u.test(word) || rowsOf(word) >= 20)) ||
      listed.has(word) ||
      (slips > 0 && rowsOf(template) <= 1 + 0.02 * rowsOf(word)) ||
      misspellings.length >= 10;
    const isShown =
      listed.has(word) ||
      (misspellings.length > FEW_MISSPELLINGS ? !differInAccents(template, word) : isTelltale(template, word));
    const sure = isUnrivalled && isRare && isShown && confidence >= SURE;
    const rule = slips === 0 ? "Written unlike its usual form" : "A slip from a common value";
    const reason = listed.has(word)
      ? "The reference has this spelling."
      : `This spelling is in ${count(rowsOf(word), "row")}.`;
    return (codes.get(template) ?? []).flatMap((code) => {
      const text = withNumbersOf(field.dictionary.text(code) ?? "", word);

      return confidence < 0.5
        ? []
        : respell(web, code, { field, after: field.dictionary.codeOf(text), rule, reason, confidence, sure });
    });
  });
}

/** Changes a value wherever the rest of the row does not speak for it. */
export function respell(web: Web, code: number, fix: Omit<Fix, "row">): Fix[] {
  const { field, after } = fix;
  const { starts, items } = field.groups;
  const isOther = (row: number): boolean =>
    web.outOf(field).some((dependency) => {
      const [expected, actual] = [dependency.leader[after] ?? NULL, dependency.field.at(row)];
      return isPlain(dependency) && expected >= 0 && expected !== actual && (dependency.upheld[actual] ?? 0) > 0;
    });
  return [...items.subarray(starts[code], starts[code + 1])].flatMap((row) => {
    const sure = fix.sure && !isOther(row) && !(web.upholder(field, row) && field.count(code) > 2);
    return { ...fix, row, sure, confidence: sure ? fix.confidence : Math.min(0.7, fix.confidence) };
  });
}

const CROWDING_SAMPLE = 300;

/** The share of a lexicon's words that lie as near as a slip to another that is not far commoner or rarer. */
function crowdingOf(lexicon: Lexicon, rowsOf: (template: string) => number): number {
  const stride = Math.ceil(lexicon.words.length / CROWDING_SAMPLE);
  const sample = lexicon.words.filter((_, index) => index % stride === 0);
  const arePeers = (a: number, b: number): boolean => Math.max(a, b) < 10 * Math.max(1, Math.min(a, b));
  const crowded = sample.filter((word) => {
    const { words, slips } = lexicon.nearest(word);
    const isCommon = (rows: number): boolean => rows === 0 || rows >= 2 * LEAST_OF_A_WORD;
    return words.some(
      (other) => isCommon(rowsOf(word)) && arePeers(rowsOf(word), rowsOf(other)) && isSlip(word, other, slips),
    );
  });
  return crowded.length / sample.length;
}
