import type { Table } from "@/core/table";
import { appendArrays } from "@/engine/append-arrays";
import type { Session } from "@/engine/session";
import { ident, type Sql, sql } from "@/engine/sql";
import type { WriteOptions } from "@/engine/tables";
import type { Candidates } from "../blocking/candidates";
import { NONE } from "../blocking/chains";
import type { Verdict } from "../clusters/agglomerate";
import { readChunks } from "../pairs/files";
import { findPair, placesWhere } from "../pairs/list";
import type { Pairs } from "../records/records";
import type { Resolution } from "../resolve";
import { pairName } from "../review/verdicts";
import type { Settings } from "../settings";
import { ENTITY_ID } from "../spec";
import type { Study } from "../study";

/** Pairs across entities are listed from these log odds up: about one chance in twenty. */
const WORTH_LISTING = -4.25;
const STEPS_IN_A_BIT = 100;
const UNDECIDED = -1;
const MOST_COMPARED_LISTED = 1_000_000;

/** An id that depends only on what it is made from. */
export function idFrom(seed: Sql): Sql {
  return sql`'e' || left(md5(${seed}), 15)`;
}

/** The records, each with a provisional id that is made from its entity's first record. */
export async function writeRecords(
  { db, tables }: Session,
  rows: Sql,
  { partition }: Resolution,
  options: WriteOptions,
): Promise<Table> {
  const { clusterOf } = partition;
  const firsts = new Int32Array(clusterOf.length);
  for (let record = firsts.length - 1; record >= 0; record--) firsts[partition.find(record)] = record;
  await appendArrays(db, "founders", { founder: clusterOf.map((cluster) => firsts[cluster] ?? cluster) });
  return tables.write(
    sql`
      select stored.*, ${idFrom(sql`founder._source || chr(31) || founder._key`)} as ${ident(ENTITY_ID)}
      from ${rows} as stored
      join origins as own on own._source = stored._source and own._key = stored._key
      join founders on founders.rowid = own.record
      join origins as founder on founder.record = founders.founder
      order by own.position`,
    options,
  );
}

/** The links within entities, the near misses between them, and every decided pair. */
export async function writePairs(
  { db, tables }: Session,
  { candidates }: Study,
  { links, partition }: Resolution,
  verdicts: readonly Verdict[],
  name: string,
): Promise<Table> {
  const together = (a: number, b: number): boolean => partition.find(a) === partition.find(b);
  const list = ({ left, right }: Pairs, decision: Int32Array): Promise<void> =>
    appendArrays(db, "links", {
      a: left,
      b: right,
      steps: left.map((a, row) => Math.round(links.bitsBetween(a, right[row] ?? 0) * STEPS_IN_A_BIT)),
      together: left.map((a, row) => Number(together(a, right[row] ?? 0))),
      decision,
    });

  // A pair that was labelled both ways is listed once, as "never", which is what holds.
  const decided = new Map(
    verdicts.toSorted((x, y) => Number(y.match) - Number(x.match)).map((verdict) => [pairName(verdict), verdict]),
  );
  const column = (of: (verdict: Verdict) => number): Int32Array => Int32Array.from(decided.values(), of);
  await list(
    { left: column(({ a }) => a), right: column(({ b }) => b) },
    column(({ match }) => Number(match)),
  );

  const hasDecision = new Uint8Array(partition.clusterOf.length);
  for (const { a } of verdicts) hasDecision[a] = 1;
  for (const { left, right } of readChunks(candidates.chunks)) {
    const places = placesWhere(left.length, (pair) => {
      const a = left[pair] ?? 0;
      const b = right[pair] ?? 0;
      if (hasDecision[a] && decided.has(pairName({ a, b }))) return false;
      const link = findPair(links.candidates, a, b);
      return (link !== NONE && (links.bits[link] ?? 0) > WORTH_LISTING) || together(a, b);
    });
    const listed = { left: places.map((pair) => left[pair] ?? 0), right: places.map((pair) => right[pair] ?? 0) };
    await list(listed, places.fill(UNDECIDED));
  }
  const findings = sql`
    round(1 / (1 + pow(2, -steps / ${STEPS_IN_A_BIT})), 6) as probability, steps / ${STEPS_IN_A_BIT} as weight,
    together = 1 as same_entity, nullif(decision, ${UNDECIDED}) = 1 as decision,`;
  return tables.write(namedPairs(sql`links`, findings, name), { name });
}

/** Every compared pair, or none: a part of them would pass the rest off as lost in blocking. */
export async function writeCompared(
  { db, tables }: Session,
  { chunks, count }: Candidates,
  when: Settings["listCompared"],
  name: string,
): Promise<Table> {
  const isListed = when === "always" || (when === "auto" && count <= MOST_COMPARED_LISTED);
  await appendArrays(db, "compared", { a: new Int32Array(0), b: new Int32Array(0) });
  for (const { left, right } of readChunks(isListed ? chunks : []))
    await appendArrays(db, "compared", { a: left, b: right });
  return tables.write(namedPairs(sql`compared`, sql``, name), { name });
}

/** A table's pairs `a` and `b` by source and key, in order, with some more of its columns. */
function namedPairs(table: Sql, columns: Sql, name: string): Sql {
  return sql`
    select l._source as left_source, l._key as left_key, r._source as right_source, r._key as right_key, ${columns}
      ${name} as _source, hex(hash(l._source, l._key, r._source, r._key)) as _key
    from ${table} join origins as l on l.record = a join origins as r on r.record = b
    order by a, b`;
}
