import type { Table } from "@/core/table";
import { definePart, type RunContext } from "@/engine/runner";
import type { Session } from "@/engine/session";
import { candidateKeys } from "./candidate-keys";
import { describeColumn } from "./describe-column";
import type { TableProfile } from "./report";
import { SAMPLE_SIZE, type Stored, tallyTable } from "./tally";

type Contents = Pick<TableProfile, "columns" | "keys">;

/** A few seconds' work for one core. */
const CELLS_IN_BATCH = 16e6;
/** Sketching a sampled value costs as much as counting this many cells. */
const SKETCHING = 20;

/** List it in the `parts` of any runner that calls `profileTables`. Its results are shared by all of them. */
export const profilePart = definePart<Stored, Contents>({
  name: "profile",
  version: 4,
  batchSize: 100,
  share: ({ columns, rows }) => (columns.length * (rows + SKETCHING * Math.min(rows, SAMPLE_SIZE))) / CELLS_IN_BATCH,
  run: (table, bench) => profileContents(bench, table),
});

/** The tables' profiles, in their order. Each is cached by its table's content. */
export async function profileTables(
  context: Pick<RunContext, "parts">,
  tables: readonly Table[],
): Promise<TableProfile[]> {
  const contents = await context.parts(
    profilePart,
    tables.map(({ digest, columns, rows }) => ({ digest, columns, rows })),
  );
  return tables.map((table, place) => withDeclarations(table, contents[place] as Contents));
}

/** One table's profile, with no cache. */
export async function profileTable(session: Session, table: Table): Promise<TableProfile> {
  return withDeclarations(table, await profileContents(session, table));
}

async function profileContents(session: Session, table: Stored): Promise<Contents> {
  const tallies = await tallyTable(session, table);
  const columns = tallies.map((tally, place) =>
    describeColumn(tally, table.columns[place]?.type ?? "VARCHAR", place / tallies.length),
  );
  return { columns, keys: await candidateKeys(session, table, columns, tallies) };
}

function withDeclarations({ name, rows, key, declared }: Table, { columns, keys }: Contents): TableProfile {
  const isThere = (names: readonly string[]): boolean =>
    names.every((name) => columns.some(({ column }) => column === name));
  const all = [...(declared?.keys ?? []).filter(isThere), ...(key === undefined ? [] : [[key]]), ...keys];
  const comments = new Map(declared?.columnComments.map(({ column, comment }) => [column, comment]));
  return {
    table: name,
    rows,
    comment: declared?.comment ?? null,
    columns: columns.map((column) => ({ ...column, comment: comments.get(column.column) ?? null })),
    keys: [...new Map(all.map((names) => [JSON.stringify([...names].sort()), names])).values()],
  };
}
