import { UserError } from "@/core/errors";
import { columnNames, type Table } from "@/core/table";
import { quotedList } from "@/core/words";
import type { Database } from "@/engine/database";
import { literalRows } from "@/engine/literal-rows";
import { defineRunner, type RunContext } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { TEXT } from "../../integrate/column-types";
import { readFeeds } from "../../integrate/map-to-target/feeds";
import { inTargetTypes } from "../target-types";
import { summarise, type Yield } from "./describe";
import { findLinks } from "./links";
import { findLookUps } from "./look-ups";
import { stagedSql } from "./mapping-sql";
import type { MappingSummary, MappingsReport } from "./report";
import { type Mapping, searchMappings } from "./search";
import { generateMappings, MAPPING_COLUMNS } from "./spec";
import { type Source, stageSources } from "./stage";

type Context = RunContext<typeof generateMappings.inputs>;

export const runner = defineRunner(generateMappings, {
  async run(context) {
    const { id, db, tables, inputs, settings, warn } = context;
    const columns = columnNames(inputs.target);
    if (columns.length === 0) throw new UserError("The target has no columns. Add some.");
    const sources = await stageSources(context, inputs.sources, await readFeeds(context));
    context.progress("Looking for joins");
    const links = await findLinks(db, sources, await findLookUps(db, sources), { ...settings, width: columns.length });
    const found = searchMappings(sources, links, settings.mostMappings);

    context.progress("Running the mappings");
    const yields = await runMappings(db, found, columns, sources.length);
    const ranked = found
      .flatMap((mapping, number) => {
        const given = yields[number];
        return given ? { number, ...summarise(mapping, given, columns) } : [];
      })
      .sort((a, b) => completeness(b) - completeness(a) || a.number - b.number)
      .map((summary, rank) => ({ ...summary, name: `m${rank + 1}` }));
    const report = {
      columns,
      mappings: ranked.map(({ number, ...summary }) => summary),
      ...idleSources(sources, found),
    };

    if (report.lookUps.length > 0) {
      context.log(`Only looked up, so their unmatched rows are left out: ${quotedList(report.lookUps)}.`);
    }
    const empty = columns.filter((_, index) => ranked.every(({ filled }) => filled[index] === 0));
    if (ranked.length > 0 && empty.length > 0) warn(`No mapping fills ${quotedList(empty)}.`);
    const listed = ranked.map((summary) => ({
      ...summary,
      mapping: summary.name,
      completeness: completeness(summary),
    }));
    const mappings = await tables.write(literalRows(MAPPING_COLUMNS, listed), { name: `${id}_mappings` });
    return { outputs: { ...(await writeCandidates(context, ranked)), mappings }, report };
  },
});

function completeness({ filled }: Pick<MappingSummary, "filled">): number {
  return filled.reduce((sum, share) => sum + share, 0) / filled.length;
}

/** Into the temporary table `mapped`. */
async function runMappings(
  db: Database,
  mappings: readonly Mapping[],
  columns: readonly string[],
  places: number,
): Promise<Yield[]> {
  await db.run(sql`create temporary table mapped (number int, cells varchar[], _rows bigint[], _givers int[])`);
  const counts = (list: Sql, length: number): Sql =>
    joined(Array.from({ length }, (_, index) => sql`count(${list}[${index + 1}])::int`));
  const yields: Yield[] = [];
  for (const [number, mapping] of mappings.entries()) {
    await db.run(sql`insert into mapped select ${number}, * from (${stagedSql(mapping, columns, places)})`);
    const counted = await db.rows<Yield>(sql`
      select count(*)::int as "rows", [${counts(sql`cells`, columns.length)}] as filled,
        [${counts(sql`_rows`, mapping.joins.length + 1)}] as met
      from mapped where number = ${number}`);
    yields.push(...counted);
  }
  return yields;
}

function idleSources(
  sources: readonly Source[],
  mappings: readonly Mapping[],
): Omit<MappingsReport, "columns" | "mappings"> {
  const joins = mappings.flatMap((mapping) => mapping.joins);
  const giving = new Set([
    ...mappings.flatMap((mapping) => mapping.sources),
    ...joins.flatMap(({ lookUp, isFull }) => (isFull ? lookUp.members : [])),
  ]);
  const joinedIn = new Set(joins.flatMap(({ lookUp }) => lookUp.members));
  const named = (isJoinedIn: boolean): string[] =>
    sources.filter((each) => !giving.has(each) && joinedIn.has(each) === isJoinedIn).map(({ table }) => table.name);
  return { lookUps: named(true), unused: named(false) };
}

/** A candidate has its record's origin. In an alternative mapping, which gives the record again, its source says so. */
async function writeCandidates(
  { id, db, tables, inputs: { sources, target } }: Context,
  ranked: readonly (MappingSummary & { number: number })[],
): Promise<{ candidates: Table; lineage: Table }> {
  const shape = { number: "INTEGER", rank: "INTEGER", name: TEXT, isAlternative: "BOOLEAN" };
  const mappings = literalRows(
    Object.entries(shape).map(([name, type]) => ({ name, type })),
    ranked.map(({ number, name, isAlternative }, rank) => ({ number, rank, name, isAlternative })),
  );
  const tableNames = sql`from_json(${JSON.stringify(sources.map(({ name }) => name))}, '["varchar"]')`;
  await db.run(sql`
    create temporary table records as select id, (${tableNames})[place + 1] as "table", _source as source, _key as key from staged;
    create temporary table candidates as
    with owned as (select *, rowid as candidate, list_any_value(_rows) as owner from mapped),
    borrowed as (
      select candidate, list_sort(list({"column": "column", "table": "table", source: source, key: key})) as borrowed
      from (
        select candidate, owner, unnest([${joined(columnNames(target))}]) as "column", _rows[unnest(_givers) + 1] as id
        from owned
      ) join records using (id) where id <> owner group by candidate
    )
    select cells, name as mapping, "table", source, key, borrowed, rank,
      source || if("isAlternative", ' via ' || name, '') as _source,
      row_number() over (partition by _source, key order by rank, "table") as turn,
      key || if(turn > 1, '-' || turn, '') as _key
    from owned join (${mappings}) using (number) join records on records.id = owner left join borrowed using (candidate)
    order by rank, _source, _key`);
  const texts = target.columns.map(({ name }, index) => sql`cells[${index + 1}] as ${ident(name)}`);
  const rows = sql`(select ${joined(texts)}, _source, _key from candidates)`;
  const asText = target.columns.map(({ name }) => ({ name, type: TEXT }));
  const { select } = await inTargetTypes(db, rows, asText, target.columns);
  return {
    candidates: await tables.write(sql`select ${select}, _source, _key from ${rows}`, { name: id }),
    lineage: await tables.write(sql`select mapping, "table", source, key, borrowed, _source, _key from candidates`, {
      name: `${id}_lineage`,
    }),
  };
}
