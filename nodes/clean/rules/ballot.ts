import { groupBy, type Lists } from "@/algorithms/lists";
import { type Field, NULL } from "./field";
import type { RuleOf } from "./settings";
import { fieldOf, type Reference, type Sheet } from "./sheet";

/** A rule that expects a certain value in a cell. */
export type Expecting = RuleOf<"dependency" | "value">;

/** What the rows of each group say about one column. */
export interface Vote {
  /** By group: its commonest real value, the rows that hold that, and the rows that hold any. */
  readonly leader: Int32Array;
  readonly backers: Int32Array;
  readonly voters: Int32Array;
}

/** The value that a rule expects of each row. The voters are the rows of the reference table, if the rule names one. */
export interface Ballot extends Vote {
  readonly rule: Expecting;
  readonly field: Field;
  readonly given: readonly Field[];
  readonly reference?: Reference;
  /** By row of the sheet; negative where the rule does not apply. */
  readonly groupOf: Int32Array;
  readonly groups: Lists;
}

export function ballotOn(sheet: Sheet, rule: Expecting): Ballot {
  const field = fieldOf(sheet, rule.column);
  const names = rule.kind === "dependency" ? rule.given : [];
  const given = names.map((name) => fieldOf(sheet, name));
  const reference = sheet.references.find(({ name }) => rule.kind === "dependency" && name === rule.reference);
  const sides = reference ? [sheet, reference] : [sheet];
  const [own = NO_GROUPS, theirs = own] = partition(sides, names, rule);
  if (rule.kind === "value") {
    const all = Int32Array.of(own.groups.items.length);
    return {
      rule,
      field,
      given,
      ...own,
      leader: Int32Array.of(field.dictionary.codeOf(rule.value)),
      backers: all,
      voters: all,
    };
  }
  return { rule, field, given, reference, ...own, ...voteOn(theirs.groups, fieldOf(reference ?? sheet, rule.column)) };
}

interface Partition {
  readonly groupOf: Int32Array;
  readonly groups: Lists;
}

const NO_GROUPS: Partition = { groupOf: new Int32Array(), groups: groupBy(new Int32Array(), 0) };

/** Groups the rows that agree in the columns `names`, under the same numbers on each side. */
export function partition(
  sides: readonly Pick<Sheet, "rows" | "fields">[],
  names: readonly string[],
  { whenColumn, whenValue = "" }: Pick<Expecting, "whenColumn" | "whenValue"> = {},
): Partition[] {
  const [only = ""] = names;
  if (names.length === 1 && !whenColumn && sides.every((side) => fieldOf(side, only).dictionary.standIns.size === 0))
    return sides.map((side) => fieldOf(side, only)).map(({ codes, groups }) => ({ groupOf: codes, groups }));

  const groupings = sides.map((side) => {
    const condition = whenColumn === undefined ? undefined : side.fields.get(whenColumn);
    const wanted = condition?.dictionary.codeOf(whenValue);
    return { side, groupOf: condition?.codes.map((code) => (code === wanted ? 0 : NULL)) ?? new Int32Array(side.rows) };
  });
  let count = 1;
  for (const name of names) {
    const numbers = new Map<number, number>();
    for (const { side, groupOf } of groupings) refine(groupOf, count, fieldOf(side, name), numbers);
    count = numbers.size;
  }
  return groupings.map(({ groupOf }) => ({ groupOf, groups: groupBy(groupOf, count) }));
}

function refine(groupOf: Int32Array, count: number, field: Field, numbers: Map<number, number>): void {
  const { codes, dictionary } = field;
  for (let row = 0; row < groupOf.length; row++) {
    const group = groupOf[row] ?? NULL;
    const code = codes[row] ?? NULL;
    if (group < 0 || code < 0 || dictionary.standIns.has(code)) {
      groupOf[row] = NULL;
      continue;
    }
    const pair = code * count + group;
    if (!numbers.has(pair)) numbers.set(pair, numbers.size);
    groupOf[row] = numbers.get(pair) ?? NULL;
  }
}

let tally = new Int32Array();

/** Counts the votes in each group. A tie goes to the value that is commoner in the column, and then to the first in order. */
export function voteOn({ starts, items }: Lists, field: Field): Vote {
  const { codes, counts, dictionary } = field;
  if (tally.length < counts.length) tally = new Int32Array(counts.length);
  const count = starts.length - 1;
  const vote = { leader: new Int32Array(count), backers: new Int32Array(count), voters: new Int32Array(count) };
  const outranks = (a: number, b: number): boolean =>
    counts[a] === counts[b]
      ? (dictionary.texts[a] ?? "") < (dictionary.texts[b] ?? "")
      : (counts[a] ?? 0) > (counts[b] ?? 0);
  for (let group = 0; group < count; group++) {
    const from = starts[group] ?? 0;
    const to = starts[group + 1] ?? 0;
    let leader = NULL;
    let backers = 0;
    let voters = 0;
    for (let at = from; at < to; at++) {
      const code = codes[items[at] ?? 0] ?? NULL;
      if (code >= 0) tally[code] = (tally[code] ?? 0) + 1;
    }
    for (let at = from; at < to; at++) {
      const code = codes[items[at] ?? 0] ?? NULL;
      const votes = code < 0 ? 0 : (tally[code] ?? 0);
      if (votes === 0) continue;
      tally[code] = 0;
      voters += votes;
      if (votes < backers || (votes === backers && !outranks(code, leader))) continue;
      leader = code;
      backers = votes;
    }
    vote.leader[group] = leader;
    vote.backers[group] = backers;
    vote.voters[group] = voters;
  }
  return vote;
}

/** The value that a ballot expects of a row, or `NULL` if it has nothing to go on but the row itself. */
export function expectedOf(ballot: Ballot, row: number): number {
  const group = ballot.groupOf[row] ?? NULL;
  if (group < 0) return NULL;
  const isAlone = ballot.voters[group] === 1 && ballot.field.at(row) >= 0;
  return isAlone && isAmongRows(ballot) ? NULL : (ballot.leader[group] ?? NULL);
}

/** Whether the sheet's own rows are the voters. */
export function isAmongRows({ rule, reference }: Ballot): boolean {
  return rule.kind === "dependency" && !reference;
}
