import { DIGITS, templateOf } from "../rules/forms";
import type { Edit } from "./edits";

/** The edits that keep the parts of `before`, and lay them out as `after` does. */
export function layoutsFor(before: string, after: string): Edit[] {
  return [numberLayout, digitLayout, wordLayout].flatMap((layout) => layout(before, after));
}

const MOST_LAYOUTS = 8;

/** Every way, up to a few, to choose one option for each place. */
function choices<Option>(places: readonly (readonly Option[])[]): Option[][] {
  let ways: Option[][] = [[]];
  for (const options of places)
    ways = ways.flatMap((way) => options.map((option) => [...way, option])).slice(0, MOST_LAYOUTS);
  return ways;
}

/** Moves a value's numbers into another template, as from `31/1/2024` to `2024-01-31`. */
function numberLayout(before: string, after: string): Edit[] {
  const [from, to] = [templateOf(before), templateOf(after)];
  const numbers: string[] = before.match(/\d+/g) ?? [];
  // Where one number has a leading zero, the others of its width may just not have needed one.
  const isPadded = /(?<!\d)0\d/.test(after);
  const slots = (after.match(/\d+/g) ?? []).map((wanted) =>
    numbers.flatMap((number, place) => {
      if (number.replace(/^0+/, "") !== wanted.replace(/^0+/, "")) return [];
      const widths = wanted.startsWith("0") || (isPadded && wanted.length === 2) ? [wanted.length] : [];
      return [undefined, ...widths, ...(number === wanted ? [] : [1])].map((width) => ({ place, width }));
    }),
  );
  return choices(slots.length > 0 ? slots : [[]]).map((way) => {
    const fill = (write: (slot: (typeof way)[number]) => string): string =>
      to.split(DIGITS).reduce((text, piece, index) => text + write(way[index - 1] ?? { place: 0, width: 0 }) + piece);
    let turn = 0;
    const shown = fill(({ place, width }) => (width ? `{${place + 1}:${"0".repeat(width)}}` : `{${place + 1}}`));
    return {
      name: `Rewrite "${from.replaceAll(DIGITS, () => `{${++turn}}`)}" as "${shown}"`,
      apply(text) {
        if (templateOf(text) !== from) return undefined;
        const own = text.match(/\d+/g) ?? [];
        return fill(({ place, width }) =>
          width ? (own[place] ?? "").replace(/^0+/, "").padStart(width, "0") : (own[place] ?? ""),
        );
      },
    };
  });
}

/** Regroups a value's digits, as from `5551234567` to `(555) 123-4567`. */
function digitLayout(before: string, after: string): Edit[] {
  const [from, to] = [before, after].map((text) => text.replace(/\d/g, "9")) as [string, string];
  const apply = (text: string): string | undefined => {
    if (text.replace(/\d/g, "9") !== from) return undefined;
    const digits = text.match(/\d/g) ?? [];
    return to.replace(/9/g, () => digits.shift() ?? "");
  };
  const digitsIn = (text: string): number => text.split("9").length - 1;
  return digitsIn(from) > 3 && digitsIn(from) === digitsIn(to) ? [{ name: `Rewrite "${from}" as "${to}"`, apply }] : [];
}

const WORDS = /[\p{L}\p{M}'’]+/gu;

/** Reorders all of a value's words, as from `Smith, Ann` to `Ann Smith`. Punctuation must mark the values that need it. */
function wordLayout(before: string, after: string): Edit[] {
  const words: string[] = before.match(WORDS) ?? [];
  const order = (after.match(WORDS) ?? []).map((word) => words.indexOf(word));
  const frame = (text: string): string => text.replace(WORDS, DIGITS);
  if (order.includes(-1) || new Set(order).size !== words.length || frame(before) === frame(after)) return [];
  const fill = (text: string, write: (turn: number) => string): string => {
    let turn = 0;
    return text.replace(WORDS, () => write(turn++));
  };
  return [
    {
      name: `Rewrite "${fill(before, (turn) => `{${turn + 1}}`)}" as "${fill(after, (turn) => `{${(order[turn] ?? 0) + 1}}`)}"`,
      apply: (text) =>
        frame(text) === frame(before) ? fill(after, (turn) => text.match(WORDS)?.[order[turn] ?? 0] ?? "") : undefined,
    },
  ];
}
