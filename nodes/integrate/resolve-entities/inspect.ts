import { UserError } from "@/core/errors";
import { columnNames, type RecordId, type Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { type Sql, sql } from "@/engine/sql";
import { assembleMatcher } from "./matchers/assemble";
import type { Matcher } from "./matchers/matcher";
import type { PairExplanation } from "./questions";
import { loadRecords, numberRecords } from "./records/load";
import type { Records } from "./records/records";
import type { ResolveReport } from "./report";
import { cellsOf, weighEvidence } from "./review/explain";
import { ENTITY_ID } from "./spec";
import { alone } from "./work/crew";

/** A finished result: the node's report, and its `records` and `pairs` outputs. */
export interface Resolved {
  readonly report: ResolveReport;
  readonly records: Table;
  readonly pairs: Table;
}

/** Why two records do or do not match, whether or not they were ever compared. */
export async function explainPair(
  session: Session,
  result: Resolved,
  pair: readonly [RecordId, RecordId],
): Promise<PairExplanation> {
  const { db, tables } = session;
  const rows = tables.from(result.records);
  const [a, b] = [await recordNumber(session, rows, pair[0]), await recordNumber(session, rows, pair[1])];
  const [left, right] = a < b ? pair : [pair[1], pair[0]];
  const [link] = await db.rows<{ weight: number }>(sql`
    select weight from ${tables.from(result.pairs)}
    where left_source = ${left.source} and left_key = ${left.key} and right_source = ${right.source} and right_key = ${right.key}`);
  const { records, matcher } = await rebuild(session, result);
  const columns = columnNames(result.records).filter((column) => column !== ENTITY_ID);
  return { cells: await cellsOf(db, rows, columns, pair), ...weighEvidence(records, matcher, [a, b], link?.weight) };
}

async function recordNumber({ db }: Session, rows: Sql, { source, key }: RecordId): Promise<number> {
  const [found] = await db.rows<{ record: number; there: boolean }>(sql`
    select count(*) filter (_source < ${source} or _source = ${source} and _key < ${key})::int as record,
      bool_or(_source = ${source} and _key = ${key}) as there
    from ${rows}`);
  if (!found?.there) throw new UserError(`The source "${source}" has no record with the key "${key}".`);
  return found.record;
}

/** Weights depend on how common each value is, so the whole table has to be read. The latest one is kept for a while. */
let latest:
  | { readonly key: string; readonly records: Records; readonly matcher: Matcher; readonly expiry: NodeJS.Timeout }
  | undefined;
const KEPT_MS = 5 * 60_000;

async function rebuild(
  session: Session,
  { report, records: table }: Resolved,
): Promise<{ records: Records; matcher: Matcher }> {
  const key = JSON.stringify([table.digest, report.model, report.settings]);
  if (latest?.key === key) {
    latest.expiry.refresh();
    return latest;
  }
  const rows = session.tables.from(table);
  const numbering = await numberRecords(session, rows, report.settings.duplicateFree);
  const plans = report.columns.map(({ column, role, comparison }) => ({ column, role, comparison }));
  const sources = numbering.sources.map((source, index) => ({
    ...source,
    distinct: report.sources[index]?.distinct ?? false,
  }));
  const records = await loadRecords(session, rows, { ...numbering, sources }, plans, alone);
  clearTimeout(latest?.expiry);
  const expiry = setTimeout(() => {
    latest = undefined;
  }, KEPT_MS).unref();
  latest = { key, records, matcher: assembleMatcher(records, undefined, report.model, report.settings.rules), expiry };
  return latest;
}

export { inferRole } from "./records/roles";
