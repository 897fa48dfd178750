import { paste } from "@/core/edits/clipboard";
import { freeAmong, siteAt } from "@/core/edits/level";
import { UserError } from "@/core/errors";
import { FORMAT_VERSION, type PipelineNode } from "@/core/pipeline";
import { freeName } from "@/core/table";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import type { Join } from "@/nodes/discover/find-joins/report";
import { joinCondition } from "@/nodes/discover/inspect";
import type { TableSummary } from "@/nodes/discover/profile/report";
import { addRevision, createProject } from "@/prisma/projects";
import { revisionOf } from "../project";
import { wellFormed } from "../schemas";
import type { Studio } from "../studio";
import type { Holdings } from "./holdings";
import type { Source } from "./sources";

/** A reader for each table and, given the joins from each to the next, a query that follows them. */
export function nodesFor(
  source: Source,
  { origins }: Holdings,
  tables: readonly TableSummary[],
  joins: readonly Join[],
): PipelineNode[] {
  const ids: string[] = [];
  const idFor = (name: string): string => {
    const id = freeAmong(name.replace(/[^\p{L}\p{N}_]+/gu, "_").slice(-60), ids);
    ids.push(id);
    return id;
  };
  const readers = tables.map(({ table }) => ({ id: idFor(table), ...source.readerOf(table, origins.get(table)) }));
  if (joins.length === 0) return readers;
  const inputs = { tables: readers.map(({ id }) => id) };
  return [...readers, { id: idFor("joined"), type: "sql", inputs, config: { query: pathQuery(tables, joins).text } }];
}

/** Left joins, so that no row of the first table is lost. A column whose name is taken gets its table's name before it. */
function pathQuery(tables: readonly TableSummary[], joins: readonly Join[]): Sql {
  const [first, ...others] = tables.map(({ table }) => table);
  const steps = others.map((table, place) => {
    const join = joins[place];
    const ends = [join?.table, join?.referenced_table];
    if (!join || joins.length !== others.length || !ends.includes(table) || !ends.includes(tables[place]?.table))
      throw new UserError("Give one join from each table to the next.");
    return sql`left join ${ident(table)} on ${joinCondition(join, join.table, join.referenced_table)}`;
  });
  const taken: string[] = [];
  const lines = tables.map(({ table, columns }) =>
    joined(
      columns.map(({ column }) => {
        const name = freeName(column, taken) === column ? column : freeName(`${table}_${column}`, taken);
        taken.push(name);
        return name === column ? ident(table, column) : sql`${ident(table, column)} as ${ident(name)}`;
      }),
    ),
  );
  return joined([sql`select\n  ${joined(lines, ",\n  ")}`, sql`from ${ident(first ?? "")}`, ...steps], "\n");
}

/** Adds nodes to a project, or to a new one of this name, and gives its id. The editor finds them a place. */
export async function addNodes(
  studio: Studio,
  nodes: PipelineNode[],
  { projectId, name }: { projectId?: string; name: string },
): Promise<string> {
  const { db, person, catalog } = studio;
  if (projectId === undefined)
    return createProject(db, { version: FORMAT_VERSION, name: name.slice(0, 200), nodes }, person);
  for (;;) {
    const { number, pipeline } = await revisionOf(studio, projectId);
    const grown = { ...pipeline, ...paste(siteAt(pipeline, [], catalog), { nodes }, { x: 0, y: 0 }) };
    if (await addRevision(db, projectId, number, wellFormed(grown, catalog), person)) return projectId;
  }
}
