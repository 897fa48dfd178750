import { addTo, listAt } from "@/algorithms/lists";
import { type Ballot, isAmongRows } from "./ballot";
import { type Field, NULL } from "./field";
import { distance, type Likeness, likenessOf, type Written } from "./likeness";
import type { Origin } from "./report";

/** The rows of one group that hold one value other than the expected. */
export interface Dissent {
  readonly group: number;
  readonly code: number;
  readonly rows: number[];
  kind: Likeness | "blank" | "other";
}

/** A ballot, and how the rows fare under it. */
export interface Dependency extends Ballot {
  readonly origin: Origin;
  readonly dissents: readonly Dissent[];
  /** The rows with a real value that the rule has an expectation of, and those of them that break it. */
  readonly support: number;
  readonly violations: number;
  /** How often a row could be told from the others, or from the reference, and how often rightly but for a slip. */
  readonly trials: number;
  readonly strength: number;
  /** How often the column's commonest value would have been as right. */
  readonly baseline: number;
  /** By value: in how many rows it is what is expected. A value that is right nowhere is likelier a slip. */
  readonly upheld: Int32Array;
  /** The share of the rows with another value altogether that seem to be real exceptions. */
  readonly exceptions: number;
}

export function examine(ballot: Ballot, origin: Origin): Dependency {
  const { field, groups, leader, voters } = ballot;
  const isVote = isAmongRows(ballot);
  const upheld = new Int32Array(field.dictionary.texts.length);
  const dissents: Dissent[] = [];
  let [support, trials] = [0, 0];
  for (let group = 0; group < groups.starts.length - 1; group++) {
    const expected = leader[group] ?? NULL;
    if (expected < 0) continue;
    const rows = listAt(groups, group);
    const found = dissentsIn(rows, group, field, expected);
    for (const dissent of found) dissents.push(dissent);
    if (isVote && voters[group] === 1) continue;
    const filled = rows.length - rowsOf(found, ({ code }) => code < 0);
    const agreeing = filled - rowsOf(found, ({ code }) => code >= 0);
    support += filled;
    trials += filled - Number(isVote);
    if (!isVote || agreeing > 1) addTo(upheld, expected, agreeing);
  }
  let [violations, misses] = [0, 0];
  for (const dissent of dissents) {
    if (dissent.code < 0) continue;
    dissent.kind = kindOf(ballot, dissent, upheld);
    violations += dissent.rows.length;
    if (dissent.kind === "other") misses += dissent.rows.length;
  }
  const commonest = upheld.reduce((most, rows) => Math.max(most, rows), 0);
  const baseline = Math.max(
    shareOfCommonest(field),
    Math.min(1, (commonest + violations - misses - 1) / (support || 1)),
  );
  const strength = 1 - misses / (trials || 1);
  const exceptions = dissents
    .filter((dissent) => dissent.kind === "other" && isSystematic({ field, groups, strength, leader }, dissent))
    .reduce((share, { rows }) => share + rows.length / misses, 0);
  return { ...ballot, origin, dissents, support, violations, trials, strength, baseline, upheld, exceptions };
}

/** How many rows some of these dissents have. */
export function rowsOf(dissents: readonly Dissent[], isWanted: (dissent: Dissent) => boolean): number {
  return dissents.reduce((sum, dissent) => sum + (isWanted(dissent) ? dissent.rows.length : 0), 0);
}

function dissentsIn(rows: Int32Array, group: number, { codes }: Field, expected: number): Dissent[] {
  let byCode: Map<number, Dissent> | undefined;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] ?? 0;
    const code = codes[row] ?? NULL;
    if (code === expected) continue;
    byCode ??= new Map();
    const dissent = byCode.get(code);
    if (dissent) dissent.rows.push(row);
    else byCode.set(code, { group, code, rows: [row], kind: "blank" });
  }
  return byCode ? [...byCode.values()] : [];
}

function kindOf(
  { field, leader, reference }: Ballot,
  { group, code, rows }: Dissent,
  upheld: Int32Array,
): Dissent["kind"] {
  const isKnown = (upheld[code] ?? 0) > rows.length || (reference?.fields.get(field.name)?.count(code) ?? 0) > 0;
  if (isKnown || field.type !== "VARCHAR") return "other";
  const [odd, usual] = [written(field, code), written(field, leader[group] ?? NULL)];
  const { isCode, isMisshapen } = field.form;
  // A slip from one code can be another, unless it has left something that no code looks like.
  const isBrokenCode = (): boolean =>
    isCode && isMisshapen(odd.text) && !isMisshapen(usual.text) && distance(odd.text, usual.text) === 1;
  return likenessOf(odd, usual) ?? (isBrokenCode() ? "typo" : "other");
}

export function written({ dictionary }: Field, code: number): Written {
  return { text: dictionary.text(code) ?? "", template: dictionary.template(code) };
}

function shareOfCommonest({ counts, filled }: Field): number {
  return counts.reduce((most, count) => Math.max(most, count), 0) / (filled || 1);
}

/**
 * Whether a dissent is too large to be slips that fell together by chance. It is then a real exception, as Portland,
 * Maine is to `city → state`.
 */
export function isSystematic(
  { field, groups, strength, leader }: Pick<Dependency, "field" | "groups" | "strength" | "leader">,
  { group, code, rows }: Dissent,
): boolean {
  if (rows.length === 1) return false;
  const [odd, usual] = [code, leader[group] ?? NULL].map((one) => field.dictionary.text(one) ?? "") as [string, string];
  // The share of all faults that would give this very value: a code has few neighbours, so its slips often coincide.
  const share = Math.max(
    (2 * field.count(code)) / field.filled,
    field.form.isCode && distance(odd, usual) === 1 ? 0.3 : 0,
  );
  const expected = listAt(groups, group).length * (1 - strength) * share;
  return rows.length > 1 + expected + 4 * Math.sqrt(expected);
}

/** Whether a rule is broken seldom, and as if by accident. */
export function isLawlike({ strength, exceptions }: Dependency): boolean {
  return strength >= 0.85 && exceptions <= 0.15;
}
