import type { RecordId } from "@/core/table";
import type { Database } from "@/engine/database";
import { joined, sql } from "@/engine/sql";

// Between a record's number and its source and key, through the table `origins` that `numberRecords` makes.

/** Gives the origin of any of these records. */
export async function originsOf(db: Database, records: readonly number[]): Promise<(record: number) => RecordId> {
  const found = await db.rows<RecordId & { record: number }>(sql`
    select record, _source as source, _key as key from origins where record in (${joined([-1, ...records])})`);
  const byRecord = new Map(found.map(({ record, source, key }) => [record, { source, key }]));
  return (record) => {
    const origin = byRecord.get(record);
    if (!origin) throw new RangeError(`The origin of record ${record} was not looked up.`);
    return origin;
  };
}
