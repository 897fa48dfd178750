/** Stands for a run of digits in a template. It is a character for private use, so no ordinary text holds it. */
export const DIGITS = "\ue000";

/** A text without its numbers: `12 kg` and `7 kg` have one template. */
export function templateOf(text: string): string {
  return text.replace(/\d+/g, DIGITS);
}

/** A template with the numbers of `text` put back. */
export function withNumbersOf(text: string, template: string): string {
  const numbers = text.match(/\d+/g) ?? [];
  return template.replaceAll(DIGITS, () => numbers.shift() ?? "");
}

/** A text's runs of capitals, small letters and digits, and its punctuation: `Flat 12B` has the shape `Aa 9A`. */
export function shapeOf(text: string): string {
  return text
    .replace(/[\p{Ll}\p{Lo}\p{M}]+/gu, "a")
    .replace(/\p{Lu}+/gu, "A")
    .replace(/\d+/g, "9");
}

/** How the values of a column are written. */
export interface Form {
  /** Whether they are quantities, which may well differ where codes and names may not. */
  readonly isAmount: boolean;
  /** Whether they have one length and layout, as `D04` and `02134` do. */
  readonly isCode: boolean;
  /** Whether the column has a few usual shapes, and this text has none of them. */
  isMisshapen(text: string): boolean;
}

const AMOUNT = /^[-+]?\p{Sc}? ?\d[\d,]*(\.\d+)?( ?(%|\p{Sc}|\p{L}{1,8}\.?))?$/u;
const USUAL_SHARE = 0.05;

export function formOf(sample: readonly string[]): Form {
  const amounts = sample.filter((text) => AMOUNT.test(text));
  // Digits of one width are a code, such as a ZIP code. Read as numbers, a few will have lost a leading zero.
  const [commonest] = frequencies(amounts.filter((text) => /^\d{5,}$/.test(text)).map((text) => text.length));
  const isAmount = amounts.length > 0.5 * sample.length && (commonest?.[1] ?? 0) < 0.7 * amounts.length;
  const shape = isAmount ? (text: string): string => shapeOf(text.replace(/-?\d[\d,]*(\.\d+)?/, "9")) : shapeOf;
  const shapes = usualAmong(sample.map(shape), 4);
  const layouts = isAmount ? undefined : usualAmong(sample.map(layoutOf), 1);
  const isCode = [...(layouts ?? [])].some((layout) => layout.includes("9") || !layout.includes("a"));
  const isMisshapen = (text: string): boolean =>
    isCode ? !layouts?.has(layoutOf(text)) : shapes?.has(shape(text)) === false;
  return { isAmount, isCode, isMisshapen };
}

/** Like a shape, but with a mark for each character. */
function layoutOf(text: string): string {
  return text.replace(/[a-z]/g, "a").replace(/[A-Z]/g, "A").replace(/\d/g, "9");
}

/** The items that are not rare, if the `few` commonest of them are most of all. */
function usualAmong(items: readonly string[], few: number): Set<string> | undefined {
  const usual = frequencies(items).filter(([, count]) => count > 1 && count >= USUAL_SHARE * items.length);
  const covered = usual.slice(0, few).reduce((sum, [, count]) => sum + count, 0);
  return covered >= 0.8 * items.length ? new Set(usual.map(([item]) => item)) : undefined;
}

/** Each distinct item and how often it occurs, the commonest first. */
export function frequencies<Item extends string | number>(items: Iterable<Item>): [Item, number][] {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
}
