import { sumOf } from "@/algorithms/sums";
import { UserError } from "@/core/errors";
import { columnNames } from "@/core/table";
import { count, quotedList } from "@/core/words";
import type { Database } from "@/engine/database";
import { literalRows } from "@/engine/literal-rows";
import { defineRunner } from "@/engine/runner";
import { joined, type Sql, sql } from "@/engine/sql";

import { readFeeds } from "../../integrate/map-to-target/feeds";
import { summarise, type Yield } from "./describe";
import { findLinks } from "./links";
import { findLookUps } from "./look-ups";
import { stagedSql } from "./mapping-sql";
import { writeCandidates, writeUnmatched } from "./outputs";
import type { MappingSummary, MappingsReport } from "./report";
import { type Mapping, searchMappings } from "./search";
import { generateMappings, MAPPING_COLUMNS } from "./spec";
import { type Source, stageSources } from "./stage";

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

    const empty = columns.filter((_, index) => ranked.every(({ filled }) => filled[index] === 0));
    if (ranked.length > 0 && empty.length > 0) warn(`No mapping fills ${quotedList(empty)}.`);
    const listed = ranked.map((summary) => ({
      ...summary,
      mapping: summary.name,
      completeness: completeness(summary),
    }));
    const mappings = await tables.write(literalRows(MAPPING_COLUMNS, listed), { name: `${id}_mappings` });
    const unmatched = await writeUnmatched(context);
    if (unmatched.length > 0) {
      const rows = count(sumOf(unmatched.map(({ rows }) => rows)), "row");
      context.log(`The output "unmatched" has ${rows} of ${quotedList(unmatched.map(({ name }) => name))}.`);
    }
    return { outputs: { ...(await writeCandidates(context, ranked)), mappings, unmatched }, report };
  },
});

function completeness({ filled }: Pick<MappingSummary, "filled">): number {
  return sumOf(filled) / filled.length;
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
