import type { Table } from "@/core/table";
import { quotedList } from "@/core/words";
import { defineRunner } from "@/engine/runner";
import type { Session } from "@/engine/session";
import { sql } from "@/engine/sql";
import { hitOutputs } from "../hits/outputs";
import type { Find } from "../hits/rank";
import type { Measures, Reason } from "../hits/report";
import { COLLECTION_SIDES, combineCollections } from "./spec";

type Member = Measures & { readonly table: Table; readonly reason: Reason };

const KEEPS = {
  union: (): boolean => true,
  intersection: (left?: Member, right?: Member): boolean => left !== undefined && right !== undefined,
  difference: (left?: Member, right?: Member): boolean => left !== undefined && right === undefined,
};

export const runner = defineRunner(combineCollections, {
  async run(context) {
    const { inputs, settings } = context;
    const left = await membersOf(context, "left", inputs.left, inputs.left_hits);
    const right = await membersOf(context, "right", inputs.right, inputs.right_hits);
    const all = [...new Map([...right, ...left])];
    const kept = all.filter(([name]) => KEEPS[settings.operation](left.get(name), right.get(name)));

    const unlike = kept.filter(([name, { table }]) => (right.get(name)?.table ?? table).digest !== table.digest);
    if (unlike.length > 0) {
      const names = quotedList(unlike.map(([, { table }]) => table.name));
      context.warn(`The two collections hold different rows under one name: ${names}. The left one's were kept.`);
    }

    const finds = kept.map(([name, { table }]): Find => {
      const members = [left.get(name), right.get(name)].filter((member) => member !== undefined);
      const certainties = members.map(({ certainty }) => certainty);
      const covered = members.reduce((sum, { coverage }) => sum + coverage, 0);
      return {
        table: table.name,
        rows: table.rows,
        certainty: settings.operation === "union" ? Math.max(...certainties) : Math.min(...certainties),
        coverage: settings.operation === "difference" ? covered : covered / 2,
        sides: { left: left.get(name), right: right.get(name) },
        reasons: () => members.map(({ reason }) => reason),
      };
    });
    const tables = all.map(([, { table }]) => table);
    return hitOutputs(context, tables, finds, COLLECTION_SIDES);
  },
});

/** By name, which is compared without regard to case. */
async function membersOf(
  { db, tables: stored }: Session,
  side: (typeof COLLECTION_SIDES)[number],
  tables: readonly Table[],
  hits: Table | undefined,
): Promise<Map<string, Member>> {
  const rows = !hits
    ? []
    : await db.rows<Measures & { name: string; why: string | null }>(sql`
        select "table"::varchar as name, why::varchar as why,
          coalesce(try_cast(certainty as double), 1) as certainty, coalesce(try_cast(coverage as double), 1) as coverage
        from ${stored.from(hits)} order by certainty, coverage, why`);
  const found = new Map(rows.map((row) => [row.name, row]));
  return new Map(
    tables.map((table) => {
      const { certainty = 1, coverage = 1, why } = found.get(table.name) ?? {};
      const reason = { side, column: null, text: why ?? `It is in the ${side} collection.` };
      return [table.name.toLowerCase(), { table, certainty, coverage, reason }];
    }),
  );
}
