import { JoinGraph } from "@/algorithms/join-paths";
import { UserError } from "@/core/errors";
import { columnNames, type Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { readJoins } from "../find-joins/condition";
import type { Join } from "../find-joins/report";
import { columnsOf, reversed, routeOf, type Step } from "./route";

/** An overlap says that values are shared, not that one row is about the other. */
const OVERLAP_WORTH = 0.5;
const NEEDED = ["table", "column", "referenced_table", "referenced_column"];

export type TablesByName = ReadonlyMap<string, Table>;

export function byName(tables: readonly Table[]): TablesByName {
  return new Map(tables.map((table) => [table.name, table]));
}

export function tableNamed(tables: TablesByName, name: string): Table {
  const table = tables.get(name);
  if (!table) throw new UserError(`The table "${name}" is not among the input "tables". Link it there.`);
  return table;
}

/** What a step names and the tables lack, as a phrase. */
export function lacking(step: Step, tables: TablesByName): string | undefined {
  for (const side of ["from", "to"] as const) {
    const table = tables.get(step[side]);
    if (!table) return `the table "${step[side]}"`;
    const lost = columnsOf(step)[side].find((name) => !columnNames(table).includes(name));
    if (lost !== undefined) return `the column "${lost}" of "${table.name}"`;
  }
  return undefined;
}

export async function graphOf(session: Session, joins: Table, tables: TablesByName): Promise<JoinGraph<Join>> {
  const missing = NEEDED.find((name) => !columnNames(joins).includes(name));
  if (missing) throw new UserError(`The input "joins" has no column "${missing}". Link "find-joins" to it.`);
  return joinGraph(await readJoins(session, joins), tables);
}

/** The joins that these tables can make, in an order that does not depend on that of the rows. */
export function joinGraph<J extends Join>(joins: readonly J[], tables: TablesByName): JoinGraph<J> {
  const usable = new Map<string, J>();
  for (const join of joins.toSorted((a, b) => a.score - b.score || (a.table < b.table ? 1 : -1))) {
    const step = { join, from: join.table, to: join.referenced_table, forward: true };
    if (lacking(step, tables)) continue;
    // A join that is listed from both ends is one join.
    usable.delete(routeOf([reversed(step)]));
    usable.set(routeOf([step]), join.kind === "overlap" ? { ...join, score: join.score * OVERLAP_WORTH } : join);
  }
  return new JoinGraph([...usable].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, join]) => join));
}
