import { append } from "@/algorithms/grouping";
import { addTo, type Lists, listAt } from "@/algorithms/lists";
import { voteOn } from "./ballot";
import type { Score } from "./chance";
import { type Field, NULL } from "./field";

const MOST_OF_A_GROUP = 400;

/** About `most` rows, in groups that agree in a column. Taking whole groups finds repeats that single rows would miss. */
export function sampleGroups({ codes, groups, dictionary }: Field, most: number): Lists {
  const taken = new Set(dictionary.standIns);
  const lists: Int32Array[] = [];
  for (let row = 0, size = 0; row < codes.length && size < most; row++) {
    const code = codes[row] ?? NULL;
    if (code < 0 || (groups.starts[code + 1] ?? 0) - (groups.starts[code] ?? 0) < 2 || taken.has(code)) continue;
    const rows = listAt(groups, code).subarray(0, Math.min(MOST_OF_A_GROUP, most / 10));
    taken.add(code);
    lists.push(rows);
    size += rows.length;
  }
  return packed(lists);
}

/** The groups, each parted by another column. Rows that are left alone are dropped. */
export function splitGroups(groups: Lists, { codes, dictionary }: Field): Lists {
  const lists: number[][] = [];
  for (let group = 0; group < groups.starts.length - 1; group++) {
    const parts = new Map<number, number[]>();
    for (const row of listAt(groups, group)) {
      const code = codes[row] ?? NULL;
      if (code >= 0 && !dictionary.standIns.has(code)) append(parts, code, row);
    }
    for (const part of parts.values()) if (part.length > 1) lists.push(part);
  }
  return packed(lists);
}

export function packed(lists: readonly ArrayLike<number>[]): Lists {
  const starts = new Int32Array(lists.length + 1);
  for (const [index, list] of lists.entries()) starts[index + 1] = (starts[index] ?? 0) + list.length;
  const items = new Int32Array(starts[lists.length] ?? 0);
  for (const [index, list] of lists.entries()) items.set(list, starts[index]);
  return { starts, items };
}

let totals = new Int32Array();

/** How well groups foretell a column. A group's first row is no trial, so groups of one prove nothing. */
export function scoreOf(groups: Lists, field: Field): Score {
  const { backers, voters } = voteOn(groups, field);
  let [trials, successes] = [0, 0];
  for (let group = 0; group < voters.length; group++) {
    trials += Math.max(0, (voters[group] ?? 0) - 1);
    successes += Math.max(0, (backers[group] ?? 0) - 1);
  }
  return { trials, strength: successes / (trials || 1), baseline: shareOfCommonest(groups.items, field) };
}

function shareOfCommonest(rows: Int32Array, { codes, counts }: Field): number {
  if (totals.length < counts.length) totals = new Int32Array(counts.length);
  let [filled, commonest] = [0, 0];
  for (let at = 0; at < rows.length; at++) {
    const code = codes[rows[at] ?? 0] ?? NULL;
    if (code < 0) continue;
    addTo(totals, code, 1);
    filled++;
    commonest = Math.max(commonest, totals[code] ?? 0);
  }
  for (let at = 0; at < rows.length; at++) totals[Math.max(0, codes[rows[at] ?? 0] ?? 0)] = 0;
  return commonest / (filled || 1);
}
