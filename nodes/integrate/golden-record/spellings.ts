import { TEXT } from "../column-types";
import { type Claims, forEachCell, valuesOf } from "./claims";
import { findOffsets } from "./offsets";
import {
  identityOf,
  judgeRules,
  pointSameWay,
  type SpellingAnswers,
  type SpellingGroup,
  type Variant,
} from "./spelling-rules";
import type { Field } from "./stage";
import { explainVariant } from "./variants";

const MOST_SPELLINGS_A_CELL = 16;

export interface Spellings {
  /** Largest first. */
  readonly groups: readonly SpellingGroup[];
  /** For each claim, the claim that has the preferred spelling of its value. That claim stands for the value. */
  readonly leader: Int32Array;
}

type Link = readonly [number, number];

/** Finds the variants inside cells, groups them by rule, and makes one value of those whose rules all apply. */
export function unifySpellings(claims: Claims, { type, rule: { take } }: Field, answers: SpellingAnswers): Spellings {
  const exact = exactLeaders(claims);
  // A rule that ranks or combines the values means them as they are.
  const offsets = take === "trusted" ? findOffsets(claims, exact) : [];
  const variants = [...(type === TEXT ? findVariants(claims, exact) : []), ...offsets];
  const groups = judgeRules(claims, variants, answers);

  const demerits = new Int32Array(exact.length);
  const equal: Link[] = [];
  const shortened: Link[] = [];
  for (const {
    claims: [a, b],
    rules,
  } of variants) {
    const applied = rules.map((rule) => groups.get(identityOf(rule)));
    if (!applied.every((group) => group?.applied)) continue;
    for (const [index, rule] of rules.entries()) {
      const worse = pointSameWay(rule, applied[index] ?? rule) ? a : b;
      if (rule.rule !== "punctuation") demerits[worse] = (demerits[worse] ?? 0) + 1;
    }
    const shortening = rules.find(({ rule }) => rule === "initial" || rule === "abbreviation");
    if (shortening) shortened.push(shortening.from.length < shortening.to.length ? [a, b] : [b, a]);
    else equal.push([a, b]);
  }

  const untidiness = (claim: number): number => Number(/^\s|\s$|\s\s/.test(claims.text[claim] ?? ""));
  const inferiority = (a: number, b: number): number =>
    (demerits[a] ?? 0) - (demerits[b] ?? 0) ||
    untidiness(a) - untidiness(b) ||
    (claims.frequency[b] ?? 0) - (claims.frequency[a] ?? 0) ||
    a - b;
  const leader = merged(exact, equal, inferiority);
  // `J. Orr` may join `John Orr` or `Jane Orr`, but must not make one value of the two.
  const expansions = new Map(shortened.toReversed().map((link) => [leader[link[0]], link]));
  return {
    groups: [...groups.values()].sort((a, b) => b.entities - a.entities),
    leader: merged(leader, [...expansions.values()], inferiority),
  };
}

/** Claims with equal texts are one value. */
function exactLeaders(claims: Claims): Int32Array {
  const leader = new Int32Array(claims.text.length);
  forEachCell(claims, (start, end) => {
    for (let claim = start; claim < end; claim++) {
      const repeats = claim > start && claims.text[claim] === claims.text[claim - 1];
      leader[claim] = repeats ? (leader[claim - 1] ?? claim) : claim;
    }
  });
  return leader;
}

/** Union-find, in which the better spelling is the root. */
function merged(
  leaders: Int32Array,
  links: readonly Link[],
  inferiority: (a: number, b: number) => number,
): Int32Array {
  const parent = Int32Array.from(leaders);
  const root = (claim: number): number => (parent[claim] === claim ? claim : root(parent[claim] ?? claim));
  for (const link of links) {
    const [better = 0, worse = 0] = link.map(root).sort(inferiority);
    parent[worse] = better;
  }
  return parent.map(root);
}

function findVariants(claims: Claims, leader: Int32Array): Variant[] {
  const variants: Variant[] = [];
  forEachCell(claims, (start, end, cell) => {
    const commonest = valuesOf(leader, start, end).sort(
      (a, b) => (claims.frequency[b] ?? 0) - (claims.frequency[a] ?? 0),
    );
    for (const [index, a] of commonest.entries()) {
      for (const b of commonest.slice(0, Math.min(index, MOST_SPELLINGS_A_CELL))) {
        const rules = explainVariant(claims.text[a] ?? "", claims.text[b] ?? "");
        if (rules) variants.push({ cell, claims: [a, b], rules });
      }
    }
  });
  return variants;
}
