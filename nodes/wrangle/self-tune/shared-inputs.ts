import type { Search, Wire } from "@/core/flat-node";
import type { Arrival } from "@/core/gather";
import type { RecordId, Table } from "@/core/table";
import { digestJson } from "@/engine/digest";
import { literalRows } from "@/engine/literal-rows";
import type { RunContext } from "@/engine/runner";
import { sql } from "@/engine/sql";
import { like } from "@/engine/tables";

const RECORD = ["source", "key"].map((name) => ({ name, type: "VARCHAR" }));
const FEWEST_WHOLE_TABLES = 10;

/** What every candidate is given, by the name under which its sub-plan knows it. */
export type Given = Readonly<Record<string, Arrival<Table>>>;

export function givenName(index: number): string {
  return `$${index}`;
}

/** A wire as a sub-plan has it: one from outside the candidate leads to what it is given. */
export function withinPlan({ given }: Search, wire: Wire): Wire {
  const index = given.findIndex(({ step, port }) => step === wire.step && port === wire.port);
  return index < 0 ? wire : { step: givenName(index), port: "tables" };
}

/** A share of the bulk's rows, and all of `records`. Of many small tables, some are taken whole. */
export async function sampled(
  { tables, seed }: Pick<RunContext, "tables" | "seed">,
  given: Given,
  bulk: readonly string[],
  share: number,
  records: readonly RecordId[],
): Promise<Given> {
  if (share === 1) return given;
  const isKept = sql`hash(_source, _key, ${seed}) % 100000 < ${Math.round(share * 100_000)}
    or (_source, _key) in (select source, key from (${literalRows(RECORD, records)}))`;
  const samples = { ...given };
  for (const [name, arrival] of Object.entries(given).filter(([each]) => bulk.includes(each))) {
    const whole = records.length === 0 ? wholeTables(arrival.tables, share, seed) : [];
    if (whole.length >= FEWEST_WHOLE_TABLES) {
      samples[name] = { ...arrival, tables: whole };
      continue;
    }
    const kept: Table[] = [];
    for (const table of arrival.tables) {
      kept.push(await tables.write(sql`from ${tables.from(table)} where ${isKept}`, { ...like(table), sort: true }));
    }
    samples[name] = { ...arrival, tables: kept };
  }
  return samples;
}

/** Tables drawn by the seed, for as long as they fit in the share of all rows. */
function wholeTables(tables: readonly Table[], share: number, seed: number): Table[] {
  let room = share * tables.reduce((sum, { rows }) => sum + rows, 0);
  const drawn = new Set<Table>();
  const lots = tables.map((table) => ({ table, lot: digestJson([seed, table.name]) }));
  for (const { table } of lots.sort((a, b) => (a.lot < b.lot ? -1 : 1))) {
    if (table.rows > room) continue;
    room -= table.rows;
    drawn.add(table);
  }
  return tables.filter((table) => drawn.has(table));
}
