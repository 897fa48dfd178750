import { commonStart, isLabel, unaccented } from "@/algorithms/spelling";
import { DIGITS } from "../rules/forms";
import { folded } from "../rules/likeness";

/** Whether a difference can be a slip: not another number, a plural, a prefix such as `un`, or a label as in `Type B`. */
export function isSlip(odd: string, word: string, slips: number): boolean {
  if (odd.split(DIGITS).length !== word.split(DIGITS).length) return false;
  const start = commonStart(odd, word);
  const from = word.slice(0, start).search(/\p{L}*$/u);
  const touched = /^\p{L}*/u.exec(word.slice(from))?.[0] ?? "";
  // After a number, the case of a short word tells units apart, as in mW and MW.
  if (slips === 0)
    return !(word.includes(DIGITS) && touched.length <= 2 && odd[start]?.toLowerCase() === word[start]?.toLowerCase());
  const [shorter, longer] = odd.length < word.length ? [odd, word] : [word, odd];
  if (longer === `${shorter}s` || (longer.endsWith(shorter) && (slips > 1 || longer.startsWith("a")))) return false;
  return slips > 1 ? word.length >= 12 || touched.length >= 4 : touched.length >= 4 && !isLabel(touched.toLowerCase());
}

/** `Muller` and `Müller` are two names, however many slips their column has. */
export function differInAccents(odd: string, word: string): boolean {
  const accented = (text: string): string =>
    [...text.normalize().toLowerCase()].filter((char) => unaccented(char) !== char).join("");
  return folded(odd) === folded(word) && accented(odd) !== accented(word);
}

/**
 * Whether a difference is a slip on its own showing: letters in the wrong order, stray spaces, or all of one case.
 * `Clarke`, `Le Roy` and `Macdonald` are not.
 */
export function isTelltale(odd: string, word: string): boolean {
  const tidied = odd.trim().replace(/\s+/g, " ").replace(/[.,]$/, "");
  const letters = (text: string): string => [...text].sort().join("");
  const isOfOneCase = [odd.toLowerCase(), odd.toUpperCase()].includes(odd) || word === word.toLowerCase();
  return (
    letters(tidied) === letters(word) || (isOfOneCase && folded(odd) === folded(word) && !differInAccents(odd, word))
  );
}
