import { type Claims, forEachCell } from "./claims";
import type { SpellingRule } from "./questions";
import type { SpellingReport } from "./report";
import { CASE_STYLES, caseStyle, explainVariant, INITIAL, INVERTED, layoutOf, reversed, UNACCENTED } from "./variants";

/** A rule is worth a question, and a rule about particular words is believed, from this many entities. */
export const LEAST_ENTITIES = 3;
const MOST_SPELLINGS_A_CELL = 16;
const EXAMPLES = 5;

export type SpellingAnswers = readonly {
  readonly subject: SpellingRule;
  readonly answer: { readonly apply: boolean; readonly reverse?: boolean } | null;
}[];

export type SpellingGroup = SpellingReport & {
  /** The sources seen to write the `from` spelling. */
  readonly writers: readonly number[];
};

/** Two claims of one cell, and the rules that lead from the first to the second. */
interface Variant {
  readonly cell: number;
  readonly claims: readonly [number, number];
  readonly rules: readonly SpellingRule[];
}

/** One sighting of a rule: the claim with its `from` spelling, and the one with its `to`. */
type Sighting = { readonly cell: number; readonly from: number; readonly to: number };

export interface Spellings {
  /** Largest first. */
  readonly groups: readonly SpellingGroup[];
  /** For each claim, the claim that has the preferred spelling of its value. That claim stands for the value. */
  readonly leader: Int32Array;
}

/** Claims with equal texts are one value. */
export function exactLeaders(claims: Claims): Int32Array {
  const leader = new Int32Array(claims.text.length);
  forEachCell(claims, (start, end) => {
    for (let claim = start; claim < end; claim++) {
      leader[claim] =
        claim > start && claims.text[claim] === claims.text[claim - 1] ? (leader[claim - 1] ?? claim) : claim;
    }
  });
  return leader;
}

/** Finds the variants inside cells, groups them by rule, and makes one value of those whose rules all apply. */
export function unifySpellings(claims: Claims, answers: SpellingAnswers): Spellings {
  const leader = exactLeaders(claims);
  const variants = findVariants(claims, leader);
  const groups = judgeRules(claims, variants, answers);

  const demerits = new Int32Array(leader.length);
  const links: (readonly [number, number])[] = [];
  for (const { claims: pair, rules } of variants) {
    if (!rules.every((rule) => groups.get(identityOf(rule))?.applied)) continue;
    links.push(pair);
    for (const rule of rules.filter(({ rule: kind }) => kind !== "punctuation")) {
      const worse = pair[sameText(groups.get(identityOf(rule))?.from, rule.from) ? 0 : 1];
      demerits[worse] = (demerits[worse] ?? 0) + 1;
    }
  }
  const root = (claim: number): number => (leader[claim] === claim ? claim : root(leader[claim] ?? claim));
  const inferiority = (a: number, b: number): number =>
    (demerits[a] ?? 0) - (demerits[b] ?? 0) ||
    untidiness(claims, a) - untidiness(claims, b) ||
    (claims.frequency[b] ?? 0) - (claims.frequency[a] ?? 0) ||
    a - b;
  for (const pair of links) {
    const [better = 0, worse = 0] = pair.map(root).sort(inferiority);
    leader[worse] = better;
  }
  return { groups: [...groups.values()].sort((a, b) => b.entities - a.entities), leader: leader.map(root) };
}

function untidiness({ text }: Claims, claim: number): number {
  return Number(/^\s|\s$|\s\s/.test(text[claim] ?? ""));
}

function findVariants(claims: Claims, leader: Int32Array): Variant[] {
  const variants: Variant[] = [];
  forEachCell(claims, (start, end, cell) => {
    const spellings: number[] = [];
    for (let claim = start; claim < end; claim++) if (leader[claim] === claim) spellings.push(claim);
    const commonest = spellings.sort((a, b) => (claims.frequency[b] ?? 0) - (claims.frequency[a] ?? 0));
    for (const [index, a] of commonest.entries()) {
      for (const b of commonest.slice(0, Math.min(index, MOST_SPELLINGS_A_CELL))) {
        const rules = explainVariant(claims.text[a] ?? "", claims.text[b] ?? "");
        if (rules) variants.push({ cell, claims: [a, b], rules });
      }
    }
  });
  return variants;
}

/** The same for a rule and its reverse, in any letter case. */
function identityOf({ rule, from, to }: SpellingRule): string {
  const [a, b] = [from.toLowerCase(), to.toLowerCase()];
  return a < b ? `${rule}\0${a}\0${b}` : `${rule}\0${b}\0${a}`;
}

function sameText(a: string | undefined, b: string): boolean {
  return a?.toLowerCase() === b.toLowerCase();
}

function judgeRules(
  claims: Claims,
  variants: readonly Variant[],
  answers: SpellingAnswers,
): Map<string, SpellingGroup> {
  const seen = new Map<string, { rule: SpellingRule; sightings: Sighting[] }>();
  for (const {
    cell,
    claims: [a, b],
    rules,
  } of variants) {
    for (const rule of rules) {
      const identity = identityOf(rule);
      const entry = seen.get(identity) ?? { rule, sightings: [] };
      entry.sightings.push(sameText(entry.rule.from, rule.from) ? { cell, from: a, to: b } : { cell, from: b, to: a });
      seen.set(identity, entry);
    }
  }

  const answered = new Map(
    answers.flatMap(({ subject, answer }) => (answer ? [[identityOf(subject), { subject, answer }]] : [])),
  );
  const styles = styleCounts(claims);
  const groups = new Map<string, SpellingGroup>();
  for (const [identity, entry] of seen) {
    const ruling = answered.get(identity);
    const isAboutWords = entry.rule.rule === "abbreviation" || entry.rule.rule === "replacement";
    if (!ruling && isAboutWords && entry.sightings.length < LEAST_ENTITIES) continue;
    const isForward = ruling
      ? sameText(ruling.subject.from, entry.rule.from) !== (ruling.answer.reverse ?? false)
      : pointsForward(claims, entry.rule, entry.sightings, styles);
    const sightings = isForward
      ? entry.sightings
      : entry.sightings.map(({ cell, from, to }) => ({ cell, from: to, to: from }));
    const entities = new Set(sightings.map(({ cell }) => cell)).size;
    const writers = new Set(sightings.map(({ from }) => claims.source[from] ?? 0));
    // Two words that merely conflict are written by the same sources; a house style is not.
    const isHouseStyle = sightings.every(({ to }) => !writers.has(claims.source[to] ?? 0));
    if (!ruling && isAboutWords && (entities < LEAST_ENTITIES || (entry.rule.rule === "replacement" && !isHouseStyle)))
      continue;
    const examples = sightings
      .slice(0, 20 * EXAMPLES)
      .map(({ from, to }) => ({ from: claims.text[from] ?? "", to: claims.text[to] ?? "" }));
    groups.set(identity, {
      ...(isForward ? entry.rule : reversed(entry.rule)),
      entities,
      examples: [...new Map(examples.map((example) => [example.from, example])).values()].slice(0, EXAMPLES),
      applied: ruling ? ruling.answer.apply : entry.rule.rule !== "replacement",
      answered: ruling !== undefined,
      writers: [...writers],
    });
  }
  return groups;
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
  { rule, from, to }: SpellingRule,
  sightings: readonly Sighting[],
  styles: ReadonlyMap<string, number>,
): boolean {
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
      return (
        sightings.reduce(
          (lead, pair) => lead + (claims.frequency[pair.to] ?? 0) - (claims.frequency[pair.from] ?? 0),
          0,
        ) >= 0
      );
  }
}
