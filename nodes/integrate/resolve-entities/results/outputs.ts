import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { ident, type Sql, sql } from "@/engine/sql";
import type { WriteOptions } from "@/engine/tables";
import { findPair } from "../blocking/candidates";
import { NONE } from "../blocking/chains";
import type { Verdict } from "../clusters/agglomerate";

import type { Resolution } from "../resolve";
import { ENTITY_ID } from "../spec";
import type { Study } from "../study";
import { tableFromArrays } from "./arrays";

/** Pairs across entities are listed from these log odds up: about one chance in twenty. */
const WORTH_LISTING = -4.25;
const STEPS_IN_A_BIT = 100;
const UNDECIDED = -1;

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
  await tableFromArrays(db, "founders", { founder: clusterOf.map((cluster) => firsts[cluster] ?? cluster) });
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
  const decisions = new Int8Array(links.bits.length).fill(UNDECIDED);
  const uncompared = verdicts.filter(({ a, b }) => findPair(candidates, a, b) === NONE);
  for (const { a, b, match } of verdicts) decisions[findPair(candidates, a, b)] = Number(match);
  const together = (a: number, b: number): boolean => partition.find(a) === partition.find(b);
  const listed: number[] = [];
  for (let pair = 0; pair < decisions.length; pair++) {
    const worthIt = (links.bits[pair] ?? 0) > WORTH_LISTING || decisions[pair] !== UNDECIDED;
    if (worthIt || together(links.left[pair] ?? 0, links.right[pair] ?? 0)) listed.push(pair);
  }
  function column(ofPair: (pair: number) => number | undefined, ofVerdict: (verdict: Verdict) => number): Int32Array {
    const values = new Int32Array(listed.length + uncompared.length);
    for (let row = 0; row < listed.length; row++) values[row] = ofPair(listed[row] ?? 0) ?? 0;
    values.set(uncompared.map(ofVerdict), listed.length);
    return values;
  }
  const steps = (bits: number): number => Math.round(bits * STEPS_IN_A_BIT);
  const a = column(
    (pair) => links.left[pair],
    (verdict) => verdict.a,
  );
  const b = column(
    (pair) => links.right[pair],
    (verdict) => verdict.b,
  );
  await tableFromArrays(db, "links", {
    a,
    b,
    steps: column(
      (pair) => steps(links.bits[pair] ?? 0),
      (verdict) => steps(links.bitsBetween(verdict.a, verdict.b)),
    ),
    together: a.map((record, row) => Number(together(record, b[row] ?? 0))),
    decision: column(
      (pair) => decisions[pair],
      ({ match }) => Number(match),
    ),
  });
  return tables.write(
    sql`
      select l._source as left_source, l._key as left_key, r._source as right_source, r._key as right_key,
        round(1 / (1 + pow(2, -steps / ${STEPS_IN_A_BIT})), 6) as probability, steps / ${STEPS_IN_A_BIT} as weight,
        together = 1 as same_entity, nullif(decision, ${UNDECIDED}) = 1 as decision,
        ${name} as _source, hex(hash(l._source, l._key, r._source, r._key)) as _key
      from links join origins as l on l.record = a join origins as r on r.record = b
      order by a, b`,
    { name },
  );
}
