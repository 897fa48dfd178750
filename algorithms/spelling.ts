/** Words that only link others, in the commonest languages that use the Latin alphabet. Abbreviations leave them out. */
export const LINKING_WORDS: ReadonlySet<string> = new Set(
  (
    "of the and for in on at to an with from by its their de des du la le les et en der die das und fur zur zum " +
    "von aus dem den di del della delle dei degli per da do dos el los las para van voor het och"
  ).split(" "),
);

export function unaccented(text: string): string {
  return /[^ -~]/.test(text) ? text.normalize("NFD").replace(/[\u0300-\u036f]/g, "") : text;
}

/** `text` with a space wherever a capital starts a word inside another, as in `MechEng` or `XMLParser`. */
export function humpsApart(text: string): string {
  return text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1 $2");
}

/** Whether the characters of `short` occur in `long` in their order. */
export function isSubsequence(short: string, long: string): boolean {
  let found = 0;
  for (let at = 0; at < long.length && found < short.length; at++) if (long[at] === short[found]) found++;
  return found === short.length;
}

/** How many characters two texts share at their start. */
export function commonStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

const ROMAN_NUMERAL = /^(?=.)x{0,3}(ix|iv|v?i{0,3})$/;

/** Whether a word in lower case tells one of a series from the next, as in `Type 2`, `Series B`, `Henry IV` or `C#`. */
export function isLabel(word: string): boolean {
  return word.length === 1 || !/^[\p{L}\p{M}]+$/u.test(word) || ROMAN_NUMERAL.test(word);
}
