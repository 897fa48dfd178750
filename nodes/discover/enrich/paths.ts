import { z } from "zod";
import { UserError } from "@/core/errors";
import { columnNames, type Table } from "@/core/table";
import { count } from "@/core/words";
import type { Session } from "@/engine/session";
import { sql } from "@/engine/sql";
import { flowAlong } from "../join-paths/flow";
import { lacking, type TablesByName, tableNamed } from "../join-paths/graph";
import { routeOf, type Step, tablesOn } from "../join-paths/route";

export type Path = readonly Step[];

const MOST_PATHS = 100;
/** Past this many rows, and this many times its tables' own, a path is taken for a mistake. */
const RUNAWAY = { rows: 20_000_000, factor: 10 };

const stepsSchema = z
  .array(z.object({ from: z.string(), to: z.string(), forward: z.boolean(), join: z.looseObject({}) }))
  .min(1);

/** The chosen paths, the best first. Each is checked against the tables, which may have been cleaned since. */
export async function chosenPaths(session: Session, paths: Table, named: TablesByName): Promise<Path[]> {
  const missing = ["rank", "chosen", "steps"].find((name) => !columnNames(paths).includes(name));
  if (missing) throw new UserError(`The input "paths" has no column "${missing}". Link "join-paths" to it.`);
  const rows = await session.db.rows<{ steps: string }>(
    sql`select steps from ${session.tables.from(paths)} where chosen order by rank, steps`,
  );
  if (rows.length > MOST_PATHS)
    throw new UserError(`At most ${count(MOST_PATHS, "path")} can be followed. Choose fewer.`);
  const chosen = rows.map(({ steps }) => parsed(steps));
  for (const path of chosen) await check(session, path, named);
  return chosen;
}

function parsed(steps: string): Path {
  try {
    return stepsSchema.parse(JSON.parse(steps)) as Step[];
  } catch (error) {
    throw new UserError('A path\'s "steps" are not as "join-paths" wrote them. Leave that column as it is.', {
      cause: error,
    });
  }
}

async function check(session: Session, path: Path, named: TablesByName): Promise<void> {
  const lack = path.map((step) => lacking(step, named)).find((phrase) => phrase !== undefined);
  if (lack) throw new UserError(`The path "${routeOf(path)}" needs ${lack}, which the input "tables" lacks.`);
  const most = Math.max(...(await flowAlong(session, path, named)).map(({ rows }) => rows));
  const own = tablesOn(path).reduce((sum, name) => sum + tableNamed(named, name).rows, 0);
  if (most > Math.max(RUNAWAY.rows, RUNAWAY.factor * own)) {
    throw new UserError(
      `The path "${routeOf(path)}" would give ${count(most, "row")}. Choose another, or filter its tables first.`,
    );
  }
}
