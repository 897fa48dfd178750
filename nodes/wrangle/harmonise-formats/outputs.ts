import { grouped } from "@/algorithms/grouping";
import { memo } from "@/algorithms/memo";
import type { Table } from "@/core/table";
import { literalRows } from "@/engine/literal-rows";
import { ident, type Sql, sql } from "@/engine/sql";
import { keyFrom } from "@/engine/tables";
import { defineTextFunction, mapTexts } from "@/engine/text-function";
import { type Context, type Tied, textOf } from "./load";
import type { Transformation } from "./report";
import { TRANSFORMATION_COLUMNS } from "./spec";
import type { Feed } from "./study";

export interface Plan extends Feed {
  readonly found: Omit<Transformation, "changed">;
  /** Set if the program is to be applied. */
  readonly rewrite?: (value: string) => string;
  /** Set if the column needs a program, and none was found. */
  readonly isWanting?: boolean;
}

interface Written {
  readonly outputs: { tables: Table[]; transformations: Table; changes: Table };
  readonly transformations: Transformation[];
}

/** Takes the number of a plan and a value. Gives null where the value stays. */
type Rewrite = (texts: readonly string[]) => string | null;

const APPLIED = [
  ...["plan", "source", "cell"].map((name) => ({ name, type: "INTEGER" })),
  ...["name", "column", "reason"].map((name) => ({ name, type: "VARCHAR" })),
  { name: "confidence", type: "DOUBLE" },
];
const REMEMBERED_VALUES = 2000;

export async function writeOutputs(
  context: Context,
  sources: readonly Tied[],
  plans: readonly Plan[],
): Promise<Written> {
  const { db, tables } = context;
  const rewrites = plans.map(({ rewrite }) => rewrite && memo(rewrite, REMEMBERED_VALUES));
  const rewrite: Rewrite = ([plan, value]) => {
    const after = value && rewrites[Number(plan)]?.(value);
    return after && after !== value ? after : null;
  };
  const { changes, counts } = await writeChanges(context, sources, plans, rewrite);

  const call = defineTextFunction(db, 2, rewrite);
  const rewritten = (plan: number, value: Sql): Sql => sql`coalesce(${call([sql`${String(plan)}`, value])}, ${value})`;
  const changing = grouped(
    plans.map((plan, index) => ({ ...plan, index })).filter(({ index }) => counts.has(index)),
    ({ source }) => source.table.name,
  );
  let done = 0;
  const written = await tables.sideBySide(sources, (own, { table }) => {
    context.progress("Rewriting the sources", 0.5 + done++ / (2 * sources.length));
    const texts = changing.get(table.name)?.map(({ tie, index }) => [tie.name, rewritten(index, textOf(tie))] as const);
    return own.rewrite(table, new Map(texts));
  });
  const transformations = plans.map(({ found }, index) => ({ ...found, changed: counts.get(index) ?? 0 }));
  return {
    outputs: { tables: written, transformations: await writeTransformations(context, transformations), changes },
    transformations,
  };
}

async function writeChanges(
  { id, db, tables }: Context,
  sources: readonly Tied[],
  plans: readonly Plan[],
  rewrite: Rewrite,
): Promise<{ changes: Table; counts: Map<number, number> }> {
  const places = new Map(sources.map((source, index) => [source, index]));
  const applied = plans.flatMap(({ source, tie, found }, plan) => {
    const place = { source: places.get(source), cell: source.ties.indexOf(tie) + 1 };
    return found.applied
      ? { plan, ...place, name: found.source, column: tie.name, reason: found.program, confidence: found.validation }
      : [];
  });
  await db.run(sql`
    create table applied as ${literalRows(APPLIED, applied)};
    create table offered as
    select plan, _source as source, _key as key, cells[cell] as before from source_rows join applied using (source)`);
  const results = mapTexts(db, sql`offered`, [sql`plan::varchar`, sql`before`], rewrite);
  await db.run(sql`
    create table rewritten as select offered.*, output as after from offered positional join (${results}) where output is not null`);
  const counts = await db.rows<{ plan: number; changed: number }>(
    sql`select plan, count(*)::int as changed from rewritten group by plan`,
  );
  const changes = await tables.write(
    sql`
      select r.source, key, "column", before, after, reason, confidence,
        ${id} as _source, ${keyFrom([sql`applied.name`, sql`r.source`, sql`key`, ident("column")])} as _key
      from rewritten as r join applied using (plan) order by r.source, key, "column", plan`,
    { name: id },
  );
  return { changes, counts: new Map(counts.map(({ plan, changed }) => [plan, changed])) };
}

function writeTransformations({ id, tables }: Context, transformations: readonly Transformation[]): Promise<Table> {
  const rows = transformations.map(({ column, target, examplesFrom, samples: [sample], ...rest }) => ({
    ...rest,
    ...{
      source_column: column,
      target_column: target,
      examples_from: examplesFrom,
      before: sample?.[0],
      after: sample?.[1],
    },
  }));
  const key = keyFrom([sql`source`, sql`source_column`, sql`target_column`]);
  return tables.write(
    sql`select *, ${id} as _source, ${key} as _key from (${literalRows(TRANSFORMATION_COLUMNS, rows)})`,
    { name: id, sort: true },
  );
}
