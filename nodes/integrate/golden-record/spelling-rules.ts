import type { Claims } from "./claims";
import { isConvention, isLeadingConvention } from "./offsets";
import type { SpellingRule } from "./questions";
import type { SpellingReport } from "./report";
import { type Sighting, sidesOf } from "./sightings";
import { CASE_STYLES, caseStyle, INITIAL, INVERTED, layoutOf, reversed, UNACCENTED } from "./variants";

/** A rule is worth a question, and a rule about particular words is believed, from this many entities. */
export const LEAST_ENTITIES = 3;
const EXAMPLES = 5;

export type SpellingAnswers = readonly {
  readonly subject: SpellingRule;
  readonly answer: { readonly apply: boolean; readonly reverse?: boolean } | null;
}[];

export type SpellingGroup = SpellingReport & {
  /** The sources that mostly write the `from` spelling. */
  readonly writers: readonly number[];
};

/** Two claims of one cell, and the rules that lead from the first to the second. */
export interface Variant {
  readonly cell: number;
  readonly claims: readonly [number, number];
  readonly rules: readonly SpellingRule[];
}

interface Sighted {
  readonly rule: SpellingRule;
  readonly sightings: Sighting[];
}

/** The same for a rule and its reverse, in any letter case. */
export function identityOf({ rule, from, to }: SpellingRule): string {
  const [a, b] = [from.toLowerCase(), to.toLowerCase()];
  return a < b ? `${rule}\0${a}\0${b}` : `${rule}\0${b}\0${a}`;
}

export function pointSameWay(a: SpellingRule, b: SpellingRule): boolean {
  return a.from.toLowerCase() === b.from.toLowerCase();
}

/** The rules that are to be believed, by identity, each pointing to the better spelling. An answer settles both. */
export function judgeRules(
  claims: Claims,
  variants: readonly Variant[],
  answers: SpellingAnswers,
): Map<string, SpellingGroup> {
  const rulings = new Map(
    answers.flatMap(({ subject, answer }) => (answer ? [[identityOf(subject), { subject, ...answer }]] : [])),
  );
  const styles = styleCounts(claims);
  const writersOf = writerIndex(claims);
  const groups = new Map<string, SpellingGroup>();
  for (const [identity, sighted] of gatherSightings(variants)) {
    const ruling = rulings.get(identity);
    if (!ruling && !isCredible(claims, sighted, writersOf)) continue;
    const isForward = ruling
      ? pointSameWay(ruling.subject, sighted.rule) !== (ruling.reverse ?? false)
      : pointsForward(claims, sighted, styles);
    const { rule, sightings } = isForward ? sighted : turnedRound(sighted);
    const sides = sidesOf(claims, sightings);
    const examples = sightings
      .slice(0, 20 * EXAMPLES)
      .map(({ from, to }) => ({ from: claims.text[from] ?? "", to: claims.text[to] ?? "" }));
    groups.set(identity, {
      ...rule,
      entities: entitiesIn(sightings),
      examples: [...new Map(examples.map((example) => [example.from, example])).values()].slice(0, EXAMPLES),
      applied: ruling ? ruling.apply : rule.rule !== "replacement",
      answered: ruling !== undefined,
      writers: [...sides.from].flatMap(([source, times]) => (times > (sides.to.get(source) ?? 0) ? source : [])),
    });
  }
  return groups;
}

/** Whether two other rules lead from both of its spellings to a third, so that it has nothing left to decide. */
export function isImplied(group: SpellingGroup, all: readonly SpellingGroup[]): boolean {
  if (group.rule !== "layout" && group.rule !== "case") return false;
  const onward = (spelling: string): string[] =>
    all.filter(({ rule, from, applied }) => applied && rule === group.rule && from === spelling).map(({ to }) => to);
  return onward(group.to).some((third) => onward(group.from).includes(third));
}

function gatherSightings(variants: readonly Variant[]): Map<string, Sighted> {
  const seen = new Map<string, Sighted>();
  for (const { cell, claims, rules } of variants) {
    for (const rule of rules) {
      const identity = identityOf(rule);
      const sighted = seen.get(identity) ?? { rule, sightings: [] };
      const [from, to] = pointSameWay(sighted.rule, rule) ? claims : [claims[1], claims[0]];
      sighted.sightings.push({ cell, from, to });
      seen.set(identity, sighted);
    }
  }
  return seen;
}

function turnedRound({ rule, sightings }: Sighted): Sighted {
  return { rule: reversed(rule), sightings: sightings.map(reversed) };
}

function entitiesIn(sightings: readonly Sighting[]): number {
  return new Set(sightings.map(({ cell }) => cell)).size;
}

/** The sources that write a whole value in any contested cell. The index is made on first use: few columns need it. */
function writerIndex({ text, source }: Claims): (value: string) => Iterable<number> {
  const writers = new Map<string, Set<number>>();
  return (value) => {
    if (writers.size === 0) {
      for (const [claim, written] of text.entries())
        writers.set(written, (writers.get(written) ?? new Set<number>()).add(source[claim] ?? 0));
    }
    return writers.get(value) ?? [];
  };
}

function isCredible(
  claims: Claims,
  { rule: { rule, from, to }, sightings }: Sighted,
  writersOf: (value: string) => Iterable<number>,
): boolean {
  if (rule === "offset") return isConvention(claims, sightings);
  if (rule !== "abbreviation" && rule !== "replacement") return true;
  if (sightings.length < LEAST_ENTITIES || entitiesIn(sightings) < LEAST_ENTITIES) return false;
  if (rule === "abbreviation") return true;
  // Two words that merely conflict are written by the same sources; a house style is not.
  const sides = sidesOf(claims, sightings);
  const writers = new Set([...sides.from.keys(), ...writersOf(from)]);
  return ![...sides.to.keys(), ...writersOf(to)].some((source) => writers.has(source));
}

/** How many claims have each layout or style of case. */
function styleCounts({ text }: Claims): Map<string, number> {
  const counts = new Map<string, number>();
  const stride = Math.ceil(text.length / 20_000);
  for (let claim = 0; claim < text.length; claim += stride) {
    const value = text[claim] ?? "";
    const style = /\p{L}/u.test(value) ? caseStyle(value) : layoutOf(value);
    // Mixed case holds more than the others can, unless they are by far the custom.
    const merit = style === CASE_STYLES.mixed && !value.includes("@") ? 4 : 1;
    counts.set(style, (counts.get(style) ?? 0) + merit);
  }
  return counts;
}

/** Whether the rule's `to` is the better spelling: the fuller one, or else the more usual one. */
function pointsForward(
  claims: Claims,
  { rule: { rule, from, to }, sightings }: Sighted,
  styles: ReadonlyMap<string, number>,
): boolean {
  const uses = (side: "from" | "to"): number =>
    sightings.reduce((sum, pair) => sum + (claims.frequency[pair[side]] ?? 0), 0);
  switch (rule) {
    case "order":
    case "initial":
    case "accents":
      return [INVERTED.from, INITIAL.from, UNACCENTED.from].some((worse) => worse === from);
    case "abbreviation":
      return from.length < to.length;
    case "case":
    case "layout":
      return ((styles.get(to) ?? 0) - (styles.get(from) ?? 0) || to.length - from.length) >= 0;
    case "punctuation":
      return true;
    case "replacement":
      return uses("to") >= uses("from");
    case "offset":
      return isLeadingConvention(claims, sightings);
  }
}
