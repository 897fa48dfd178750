import { shorteningOf, wordsOfName } from "@/algorithms/abbreviation";
import { commonStart } from "@/algorithms/spelling";
import { ABBREVIATIONS, OPAQUE_NAME, SYNONYMS } from "@/nodes/integrate/match-schemas/vocabulary";

/** A column's name as the name of a key: `BillingAddressID` is the thing "billing address", marked as a key. */
export interface KeyName {
  readonly thing: readonly string[];
  readonly isMarked: boolean;
  /** Made by a program, as `col3` is, so that the lack of a mark says nothing. */
  readonly isOpaque: boolean;
}

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(" "));

const MARKS = wordSet("id ids key code number reference fk pk sk uuid guid identifier");
const GLUED_MARK = /^(.{3,}?)(id|key|code|no|num|nr)$/;
const NOT_GLUED = /(paid|valid|grid|void|fluid|liquid|solid|hybrid|acid|rapid|monkey|turkey|hockey|piano|casino)$/;
/** `approved_by` and `sent_via` point at something too. */
const POINTERS = wordSet("by to via for of from");
const TABLE_NOISE = wordSet("dim fact fct tbl tb t d f stg raw src lookup lu lkp master reference table list export");
const MEASURES = wordSet(
  "quantity count amount total sum average price cost age year month day week quarter hour minute second duration " +
    "score rating star rank level size length width height weight capacity stock unit point percent salary value " +
    "priority position sequence version attempt discount limit",
);
const GLUED_MEASURE = /((?<!ac)count|total|qty|amount|limit)$/;
const PEOPLE = wordSet("employee staff user person worker member agent personnel colleague");
const ROLES = wordSet(
  "by manager mgr supervisor boss rep representative agent owner assignee assigned author approver reviewer mentor " +
    "lead head advisor adviser clerk officer operator sender recipient creator editor salesperson report",
);
const KIN = wordSet(
  "parent previous prev next predecessor successor root original reply replace superseded manager mgr supervisor " +
    "boss mentor report referred referrer",
);
const IRREGULAR: Readonly<Record<string, string>> = { people: "person", children: "child", men: "man", women: "woman" };
const MEANING = new Map(SYNONYMS.toReversed().flatMap((line) => line.map((word) => [word, line[0] ?? word] as const)));

function singular(word: string): string {
  if (Object.hasOwn(IRREGULAR, word)) return IRREGULAR[word] ?? word;
  if (word.length < 4) return word;
  return word.replace(/ies$/, "y").replace(/(ss|tus|pus|bus|x|ch|sh)es$|([^su])s$/, "$1$2");
}

function plainWord(word: string): string {
  return Object.hasOwn(ABBREVIATIONS, word) ? (ABBREVIATIONS[word] ?? word) : singular(word);
}

function plainWords(name: string): string[] {
  return wordsOfName(name).map(plainWord);
}

/** What a table's rows are: `sales/dim_Customers` holds the thing "customer". */
export function thingOfTable(table: string): string[] {
  const words = plainWords(table.slice(table.lastIndexOf("/") + 1).replace(/^\w+\.(?=\w{5})/, ""));
  const telling = words.filter((word) => !TABLE_NOISE.has(word) && !/^\d{4,}$/.test(word));
  return telling.length > 0 ? telling : words;
}

/** Reads the names of one table's columns. A short tag that they all start with, as in `o_custkey`, is dropped. */
export function readKeyNames(names: readonly string[]): KeyName[] {
  const worded = names.map(wordsOfName);
  const tag = worded[0]?.[0] ?? "";
  const isTagged = names.length > 2 && tag.length <= 3 && worded.every((words) => words.length > 1 && words[0] === tag);
  return worded.map((words, place) => {
    if (OPAQUE_NAME.test(names[place]?.trim() ?? "")) return { thing: [], isMarked: false, isOpaque: true };
    const plain = unglued(words.slice(isTagged ? 1 : 0)).map(plainWord);
    const thing = plain.filter((word) => !MARKS.has(word));
    const isMarked = thing.length < plain.length || (plain.length > 1 && POINTERS.has(plain.at(-1) ?? ""));
    return { thing: thing.every((word) => /^\d+$/.test(word)) ? [] : thing, isMarked, isOpaque: false };
  });
}

function unglued(words: readonly string[]): readonly string[] {
  const last = words.at(-1) ?? "";
  const isPlain = words.some((word) => MARKS.has(plainWord(word))) || NOT_GLUED.test(last);
  const parts = isPlain ? null : GLUED_MARK.exec(last);
  return parts ? [...words.slice(0, -1), ...parts.slice(1)] : words;
}

/** Whether a column's name says that it counts or measures something. */
export function isMeasure(column: string): boolean {
  const words = plainWords(column);
  if (words.length > 1 && words[0] === "number" && words.at(-1) !== "id") return true;
  return !MARKS.has(words.at(-1) ?? "") && words.some((word) => MEASURES.has(word) || GLUED_MEASURE.test(word));
}

export const isPeople = (thing: readonly string[]): boolean => PEOPLE.has(thing.at(-1) ?? "");
/** Whether it names a part that a person plays. */
export const isRole = (thing: readonly string[]): boolean => thing.some((word) => ROLES.has(word));
/** Whether it names another row of the same table. */
export const isKin = (thing: readonly string[]): boolean => thing.some((word) => KIN.has(word));

function wordLikeness(a: string, b: string): number {
  if (a === b) return 1;
  const short = a.length <= b.length ? a : b;
  const long = short === a ? b : a;
  if (short.length < 3) return 0;
  const shortening = shorteningOf(short, long);
  if (shortening === "prefix" || shortening === "skeleton") return 0.8;
  if (MEANING.has(a) && MEANING.get(a) === MEANING.get(b)) return 0.75;
  if (short.length >= 4 && long.endsWith(short)) return 0.7;
  return commonStart(a, b) >= Math.max(4, short.length - 3) ? 0.65 : 0;
}

/** From 0 to 1: how clearly a column's thing is this other thing. English names end in their head noun, so ends count most. */
export function naming(own: readonly string[], other: readonly string[]): number {
  if (own.length === 0 || other.length === 0) return 0;
  if (own.length === 1 && other.length === 1) return wordLikeness(own[0] ?? "", other[0] ?? "");
  if (own.join("") === other.join("")) return 1;
  if (own.length === 1 && other.length > 1 && own[0] === other.map((word) => word[0]).join("")) return 0.7;
  const [short, long] = own.length <= other.length ? [own, other] : [other, own];
  let best = 0;
  for (let start = 0; start + short.length <= long.length; start++) {
    const likeness = Math.min(...short.map((word, place) => wordLikeness(word, long[start + place] ?? "")));
    const isHead = start + short.length === long.length || POINTERS.has(long[start + short.length] ?? "");
    const fit = short.length === long.length ? 1 : !isHead ? 0.55 : long === own ? 0.85 : 0.75;
    best = Math.max(best, likeness * fit);
  }
  return best;
}

/** What to file a thing under, so that any thing which `naming` would liken to it shares an entry. */
export function indexTerms(thing: readonly string[]): string[] {
  const ofWords = thing.flatMap((word) => [
    MEANING.get(word) ?? word,
    `${word.slice(0, 3)}~`,
    `${word[0]}${word
      .slice(1)
      .replace(/[aeiou]/g, "")
      .slice(0, 2)}~`,
    `~${word.slice(-4)}`,
  ]);
  return thing.length === 0
    ? []
    : [thing.join(""), ...(thing.length > 1 ? [thing.map((word) => word[0]).join("")] : []), ...ofWords];
}
