import { type Claims, forEachCell, valuesOf } from "./claims";

const MOST_VALUES_A_CELL = 24;
const LIST_SEPARATOR = /\s*[;|]\s*/;
/** The share of a column's claims that must have a separator for it to hold lists. */
const LIST_SHARE = 0.1;
/** How much of a value's vote goes to one that is almost the same. */
const LIKENESS = 0.4;
/** How much of a list's vote goes to a list that adds one item to it. Sources omit far more often than they invent. */
const INCLUSION = 0.8;

/** Value `from` lends `share` of its vote to value `to`. Values are named by their leading claims. */
export interface Support {
  readonly from: readonly number[];
  readonly to: readonly number[];
  readonly share: readonly number[];
}

/** Which values of a cell speak for each other: near numbers, misspellings, and lists for longer lists. */
export function mutualSupport(claims: Claims, leader: Int32Array): Support {
  const holdsLists = claims.text.filter((text) => LIST_SEPARATOR.test(text)).length > LIST_SHARE * claims.text.length;
  const support = { from: [] as number[], to: [] as number[], share: [] as number[] };
  forEachCell(claims, (start, end) => {
    const values = valuesOf(leader, start, end);
    // Between two values, likeness lends each the same share, and changes nothing.
    if (values.length > MOST_VALUES_A_CELL || (values.length < 3 && !holdsLists)) return;
    for (const from of values) {
      for (const to of values) {
        const [a = "", b = ""] = [claims.text[from]?.toLowerCase(), claims.text[to]?.toLowerCase()];
        const share = from === to ? 0 : holdsLists ? inclusion(a, b) : LIKENESS * likeness(a, b);
        if (share <= 0) continue;
        support.from.push(from);
        support.to.push(to);
        support.share.push(share);
      }
    }
  });
  return support;
}

function inclusion(a: string, b: string): number {
  const [items, others] = [new Set(a.split(LIST_SEPARATOR)), new Set(b.split(LIST_SEPARATOR))];
  return [...items].every((item) => others.has(item)) ? INCLUSION : 0;
}

function likeness(a: string, b: string): number {
  const [x, y] = [Number(a), Number(b)];
  if (Number.isFinite(x) && Number.isFinite(y))
    return 1 - Math.abs(x - y) / (0.05 * Math.max(Math.abs(x), Math.abs(y), 1e-9));
  // Two times or codes that share most of their digits are no less different for it.
  return /\p{L}/u.test(a) ? 2 * bigramDice(a, b) - 1 : 0;
}

function bigramDice(a: string, b: string): number {
  const bigrams = (text: string): Set<string> =>
    new Set(Array.from(` ${text.slice(0, 200)}`, (first, index) => first + (text[index] ?? " ")));
  const [ofA, ofB] = [bigrams(a), bigrams(b)];
  return (2 * [...ofA].filter((bigram) => ofB.has(bigram)).length) / (ofA.size + ofB.size);
}
