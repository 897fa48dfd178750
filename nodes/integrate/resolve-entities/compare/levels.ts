import type { Comparison } from "../settings";

// Comparing one field of two records gives a level: absent, the same (in a band by how common the value is), or one
// of the comparison's own ways of differing.

export const ABSENT = 0;
export const SAME = 1;
const BANDS = 12;
export const DIFFERENT = SAME + BANDS;
export const SWAPPED = DIFFERENT + 1;
export const SLIP = SWAPPED + 1;
/** Where each comparison's own levels start. */
export const OWN = SLIP + 1;
export const LEVELS = 32;

/** Coarse degrees of agreement, which mean the same for every comparison. */
export const GRADE = { absent: 0, different: 1, similar: 2, close: 3, same: 4 } as const;
export const GRADES = 5;

type Level = readonly [finding: string, grade: "similar" | "close" | "different"];

const OWN_LEVELS: Readonly<Record<Comparison, readonly Level[]>> = {
  exact: [],
  spelling: [
    ["one is short for the other", "close"],
    ["two slips apart", "close"],
    ["same initial, one written as an initial", "similar"],
    ["spelled alike", "similar"],
  ],
  code: [
    ["one contains the other", "close"],
    ["two slips apart", "similar"],
    ["start alike", "similar"],
  ],
  email: [
    ["same name, another domain", "close"],
    ["two slips apart", "close"],
    ["spelled alike", "similar"],
  ],
  date: [
    ["day and month swapped, or left out", "close"],
    ["a year apart", "similar"],
    ["same year", "similar"],
    ["two slips apart", "similar"],
  ],
  number: [
    ["within 2%", "close"],
    ["within 10%", "similar"],
    ["within 30%", "similar"],
    ["within a factor of two", "similar"],
  ],
  passage: [
    ["nearly the same", "close"],
    ["much in common", "close"],
    ["a fair amount in common", "similar"],
    ["something in common", "similar"],
    ["a little in common", "similar"],
  ],
  words: [
    ["the same words", "close"],
    ["one has a little more", "close"],
    ["one has more", "close"],
    ["one has much more", "similar"],
    ["one is a fragment of the other", "similar"],
    ["nearly the same, some words differ", "close"],
    ["much in common, some words differ", "similar"],
    ["half in common", "similar"],
    ["something in common", "similar"],
    ["a little in common", "similar"],
    ["nearly the same, numbers differ", "similar"],
    ["much in common, numbers differ", "similar"],
    ["something in common, numbers differ", "similar"],
    ["hardly anything in common", "different"],
  ],
};

/** The level of two equal values. Each band holds values three times as common as the one before. */
export function sameLevel(holders: number): number {
  let band = 0;
  for (let most = 3; holders > most && band < BANDS - 1; most *= 3) band++;
  return SAME + band;
}

export function isSame(level: number): boolean {
  return level >= SAME && level < DIFFERENT;
}

export function levelCount(comparison: Comparison): number {
  return OWN + OWN_LEVELS[comparison].length;
}

export function gradeOf(comparison: Comparison, level: number): number {
  if (level === ABSENT) return GRADE.absent;
  if (level < DIFFERENT) return GRADE.same;
  if (level === SWAPPED || level === SLIP) return GRADE.close;
  return GRADE[OWN_LEVELS[comparison][level - OWN]?.[1] ?? "different"];
}

/** The grade of every level of every field: `field * LEVELS + level`. */
export function gradeTable(fields: readonly { comparison: Comparison }[]): Uint8Array {
  return Uint8Array.from(
    fields.flatMap(({ comparison }) => Array.from({ length: LEVELS }, (_, level) => gradeOf(comparison, level))),
  );
}

export function findingOf(comparison: Comparison, level: number): string {
  if (level === ABSENT) return "missing";
  if (level === SAME) return "same, a rare value";
  if (level < DIFFERENT) return `same, as in over ${(3 ** (level - SAME)).toLocaleString("en-US")} records`;
  if (level === SWAPPED) return "swapped with the next column";
  if (level === SLIP) return "one slip apart";
  return OWN_LEVELS[comparison][level - OWN]?.[0] ?? "different";
}
