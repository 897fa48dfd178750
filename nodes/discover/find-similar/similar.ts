import { count, quotedList } from "@/core/words";
import type { Join } from "../find-joins/report";
import type { Find } from "../hits/rank";
import type { Measures, Reason } from "../hits/report";
import type { Kinship } from "../kinship";
import type { TableSummary } from "../profile/report";
import { wordsInName } from "../search/words";
import { type Counterpart, counterpartFinder } from "./counterparts";

/** Of each table's columns, the share that must have a counterpart. */
const STACKABLE = 0.5;
const MOST_RENAMED = 4;
const LISTS = new Intl.ListFormat("en-GB");

type Likeness = Measures & { readonly reasons: readonly Reason[] };

/** The tables that `subject` can be joined to along these joins and, if `stacks`, those that it can be stacked on. */
export function similarTables(
  subject: TableSummary,
  kinship: Kinship,
  joins: readonly Join[],
  stacks: boolean,
): Find[] {
  const own = joins.filter((join) => join.table === subject.table || join.referenced_table === subject.table);
  const counterpartsIn = counterpartFinder(subject, kinship);
  return kinship.tables.flatMap((other) => {
    if (other.table === subject.table) return [];
    const between = own.filter((join) => join.table === other.table || join.referenced_table === other.table);
    const join = joinable(subject, between);
    const union = stacks ? stackable(subject, other, counterpartsIn(other)) : undefined;
    const found = [join, union].filter((side) => side !== undefined);
    if (found.length === 0) return [];
    return {
      table: other.table,
      rows: other.rows,
      certainty: Math.max(...found.map(({ certainty }) => certainty)),
      coverage: Math.max(...found.map(({ coverage }) => coverage)),
      sides: { join, union },
      reasons: () => found.flatMap(({ reasons }) => reasons),
    };
  });
}

function joinable(subject: TableSummary, joins: readonly Join[]): Likeness | undefined {
  if (joins.length === 0) return undefined;
  const used = new Set<string>();
  const reasons = [...joins]
    .sort((a, b) => b.score - a.score)
    .map((join): Reason => {
      const from = [join.column, ...join.other_columns];
      const to = [join.referenced_column, ...join.other_referenced_columns];
      const isOutward = join.table === subject.table;
      for (const column of isOutward ? from : to) used.add(column);
      const link = join.kind === "foreign-key" ? "refers to" : "shares values with";
      const text = `${quotedList(from)} of "${join.table}" ${link} ${quotedList(to)} of "${join.referenced_table}".`;
      return { side: "join", column: isOutward ? join.referenced_column : join.column, text };
    });
  const certainty = Math.max(...joins.map(({ score }) => score));
  return { certainty, coverage: Math.min(1, used.size / subject.columns.length), reasons };
}

function stackable(subject: TableSummary, other: TableSummary, pairs: readonly Counterpart[]): Likeness | undefined {
  const widest = Math.max(subject.columns.length, other.columns.length);
  // One column in common is a join, unless it is all that there is.
  if (pairs.length < Math.max(STACKABLE * widest, Math.min(2, widest), 1)) return undefined;
  const renamed = pairs.filter(({ column, other }) => wordsInName(column).join("") !== wordsInName(other).join(""));
  const named = renamed.slice(0, MOST_RENAMED).map(({ column, other }) => `"${other}" for "${column}"`);
  if (renamed.length > MOST_RENAMED) named.push(`${renamed.length - MOST_RENAMED} more under other names`);
  const how = named.length === 0 ? ", under the same names" : `, with ${LISTS.format(named)}`;
  const text = `It has ${pairs.length} of the ${count(subject.columns.length, "column")} of "${subject.table}"${how}.`;
  return {
    certainty: pairs.reduce((sum, { likeness }) => sum + likeness, 0) / pairs.length,
    coverage: pairs.length / subject.columns.length,
    reasons: [{ side: "union", column: null, text }],
  };
}
