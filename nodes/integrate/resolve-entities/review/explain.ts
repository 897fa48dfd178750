import { probabilityOf } from "@/algorithms/odds";
import type { RecordId } from "@/core/table";
import type { Database } from "@/engine/database";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { compared } from "../compare/comparer";
import { findingOf } from "../compare/levels";
import { type Matcher, scorePair } from "../matchers/matcher";
import type { Evidence, PairExplanation } from "../questions";
import { at, type Records } from "../records/records";

/** Differences smaller than this, in bits, come from rounding. */
const NOTICEABLE = 0.02;

/** The waterfall of two records. `settled` is their log odds among their rivals, if they were compared. */
export function weighEvidence(
  records: Records,
  matcher: Matcher,
  [a, b]: readonly [number, number],
  settled: number | undefined,
): Omit<PairExplanation, "cells"> {
  const pair = compared(records, { left: Int32Array.of(Math.min(a, b)), right: Int32Array.of(Math.max(a, b)) });
  const weights = new Float64Array(matcher.terms.length);
  const bits = scorePair(matcher, pair, 0, weights);
  const evidence = matcher.terms.map(({ label, field, describe }, term): Evidence => {
    const weight = weights[term] ?? 0;
    if (field === undefined) return { field: label, columns: [], finding: describe?.(pair, 0) ?? "", weight };
    const { column, comparison } = at(records.fields, field);
    return { field: label, columns: [column], finding: findingOf(comparison, pair.levels[field] ?? 0), weight };
  });
  const lost = (settled ?? bits) - bits;
  const rivals =
    lost < -NOTICEABLE
      ? [{ field: "Rivals", columns: [], finding: "another record of the same source fits too", weight: lost }]
      : [];
  return {
    prior: matcher.prior(a, b),
    evidence: [...evidence.filter(({ columns, weight }) => columns.length > 0 || Math.abs(weight) > 1e-6), ...rivals],
    probability: probabilityOf(rivals.length > 0 ? bits + lost : bits),
  };
}

/** Two records' cells, side by side. */
export async function cellsOf(
  db: Database,
  rows: Sql,
  columns: readonly string[],
  pair: readonly [RecordId, RecordId],
): Promise<PairExplanation["cells"]> {
  const cells = joined(columns.map((column) => sql`${ident(column)}::varchar`));
  const sides: (string | null)[][] = [];
  for (const { source, key } of pair) {
    const [row] = await db.rows<{ cells: (string | null)[] }>(sql`
      select [${cells}]::varchar[] as cells from ${rows} where _source = ${source} and _key = ${key}`);
    sides.push(row?.cells ?? []);
  }
  return columns.map((column, index) => ({
    column,
    left: sides[0]?.[index] ?? null,
    right: sides[1]?.[index] ?? null,
  }));
}
