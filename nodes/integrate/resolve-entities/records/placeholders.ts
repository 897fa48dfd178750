import { at, type Dictionary, type Field, type FieldPlan, MISSING, textOf } from "./records";

type Column = FieldPlan & Dictionary;

const SAYS_UNKNOWN =
  /^(null|none|nil|nan|n ?a|unknown|undefined|missing|not ?(known|available|given|provided)|tb[acd]|x{3,})$/;
const ONE_DIGIT = /^(\d)\1{4,}$|^0+$/;

/** A value is out of line if it is this many times as frequent as the value at `ORDINARY_RANK`. */
const OUT_OF_LINE = 8;
const ORDINARY_RANK = 10;
const HOLDERS_SAMPLED = 60;

/** Takes as missing the values that stand for "unknown": by what they say, or because strangers share them. */
export function withoutPlaceholders(columns: readonly Column[]): Field[] {
  const found = columns.map((column) => placeholdersOf(column, columns));
  return columns.map((column, index) => {
    const { values, counts } = column;
    const placeholders = at(found, index);
    for (const value of placeholders) counts[value] = 0;
    let filled = 0;
    for (let record = 0; record < values.length; record++) {
      if (placeholders.length > 0 && counts[values[record] ?? MISSING] === 0) values[record] = MISSING;
      if (values[record] !== MISSING) filled++;
    }
    return { ...column, filled, placeholders: placeholders.map((value) => textOf(column, value)).sort() };
  });
}

function placeholdersOf(column: Column, columns: readonly Column[]): number[] {
  const { counts, role } = column;
  const frequent = mostFrequent(column, 50);
  const ordinary = counts[frequent[ORDINARY_RANK] ?? MISSING] || 1;
  const identifies = counts.length > 3 * ordinary * ORDINARY_RANK || role === "email" || role === "phone";
  return frequent.filter((value) => {
    const text = textOf(column, value);
    if (SAYS_UNKNOWN.test(text)) return !(role.endsWith("-name") && text.length <= 3 && text !== "n a");
    if (ONE_DIGIT.test(text) && role !== "number" && role !== "category") return true;
    return identifies && (counts[value] ?? 0) >= OUT_OF_LINE * ordinary && heldByStrangers(column, value, columns);
  });
}

/** The values that more than one record holds, most frequent first. */
function mostFrequent({ counts, hashes }: Dictionary, most: number): number[] {
  const byCount = (a: number, b: number): number =>
    (counts[b] ?? 0) - (counts[a] ?? 0) || (hashes[a] ?? 0) - (hashes[b] ?? 0);
  let best: number[] = [];
  let least = 2;
  for (let value = 1; value < counts.length; value++) {
    if ((counts[value] ?? 0) < least) continue;
    if (best.push(value) < 20 * most) continue;
    best = best.sort(byCount).slice(0, most);
    least = counts[at(best, most - 1)] ?? 0;
  }
  return best.sort(byCount).slice(0, most);
}

/** Tells a placeholder from the value of one entity with very many records, whose holders agree elsewhere too. */
function heldByStrangers(column: Column, value: number, columns: readonly Column[]): boolean {
  const holders: number[] = [];
  for (let record = 0; record < column.values.length && holders.length < HOLDERS_SAMPLED; record++) {
    if (column.values[record] === value) holders.push(record);
  }
  const votes = columns
    .filter((other) => other !== column && other.role !== "category")
    .map((other) => holders.map((record) => other.values[record]).filter((held) => held !== MISSING))
    .filter((held) => held.length * 2 > holders.length)
    .map((held) => held.filter((one, index) => one === held[index + 1]).length < 0.15 * held.length);
  return votes.filter(Boolean).length * 2 > votes.length;
}
