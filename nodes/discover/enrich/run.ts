import { UserError } from "@/core/errors";
import { quotedList } from "@/core/words";
import { defineRunner } from "@/engine/runner";
import { type Sql, sql } from "@/engine/sql";
import { byName, graphOf, type TablesByName } from "../join-paths/graph";
import { routeOf, type Step, tablesOn } from "../join-paths/route";
import { follow } from "./follow";
import { fillGaps } from "./gaps";
import { asStored, type Context, filtered, makeUp, writeProvenance } from "./outputs";
import { chosenPaths, type Path } from "./paths";
import type { EnrichReport } from "./report";
import { enrichNode } from "./spec";
import { Stage } from "./stage";
import { dropBareRows, mergedUnion, workingColumns } from "./union";
import { resolveWanted } from "./wanted";

export const runner = defineRunner(enrichNode, {
  async run(context) {
    const { id, inputs, settings, tables, warn } = context;
    await tables.confineTo([...inputs.tables, inputs.paths, ...(inputs.joins ? [inputs.joins] : [])]);
    const named = byName(inputs.tables);
    const paths = await chosenPaths(context, inputs.paths, named);
    if (paths.length === 0) throw new UserError('No path is chosen. Tick one in the Paths tab of "join-paths".');
    const sideSteps = await stepsAside(context, paths, named);
    const wanted = resolveWanted(
      settings.columns,
      paths,
      sideSteps.map(({ to }) => to),
      named,
    );
    const unfed = wanted.filter(({ offers }) => offers.length === 0).map(({ name }) => name);
    if (unfed.length > 0) warn(`No table on or beside the chosen paths has ${quotedList(unfed)}, so it is empty.`);

    const stage = await Stage.open(context, named, wanted);
    const { rows, ...counts } = await gather(context, stage, paths, sideSteps);
    const { kept, dropped, volatile } = await filtered(context, stage, rows);
    const outputs = {
      table: await tables.write(asStored(context, stage, kept), { name: id }),
      provenance: await writeProvenance(context, stage, kept),
      dropped: await tables.write(asStored(context, stage, dropped), { name: `${id} dropped` }),
    };
    const columns = await makeUp(stage, kept);
    const report: EnrichReport = { ...counts, rows: outputs.table.rows, dropped: outputs.dropped.rows, columns };
    return { outputs, report, volatile };
  },
});

/** The joins that lead from a table on some path to a table on none. */
async function stepsAside(context: Context, paths: readonly Path[], named: TablesByName): Promise<Step[]> {
  if (!context.inputs.joins) return [];
  const graph = await graphOf(context, context.inputs.joins, named);
  const onPaths = new Set(paths.flatMap(tablesOn));
  return [...onPaths].flatMap((table) => graph.hopsFrom(table).filter(({ to }) => !onPaths.has(to)));
}

/** The union of what the paths give, and of the starting rows to which they add nothing. */
async function gather(
  { db, settings, progress, warn }: Context,
  stage: Stage,
  paths: readonly Path[],
  sideSteps: readonly Step[],
): Promise<Pick<EnrichReport, "paths" | "merged" | "unmatched"> & { rows: Sql }> {
  const columns = workingColumns(stage);
  const completed = async (start: string, path: Path): Promise<Sql> => {
    const tables = [start, ...path.map(({ to }) => to)];
    return fillGaps(stage, { rows: await follow(stage, start, path), path, tables }, sideSteps);
  };

  const given: EnrichReport["paths"][number][] = [];
  let union: Sql | undefined;
  for (const path of paths) {
    progress(`Following ${routeOf(path)}`, given.length / paths.length);
    const rows = await completed(path[0]?.from ?? "", path);
    await dropBareRows(stage, rows);
    const gives = { route: routeOf(path), rows: await stage.count(rows) };
    if (gives.rows === 0) warn(`The path "${gives.route}" adds nothing to the wanted columns.`);
    given.push(gives);
    const parts = union ? [union, rows] : [rows];
    if (union && settings.merge) union = await mergedUnion(stage, union, rows);
    else union = await stage.keep(sql`select ${columns} from ${rows} ${union ? sql`union all from ${union}` : sql``}`);
    await stage.drop(...parts);
  }

  const rows = union ?? sql``;
  const matched = await stage.count(rows);
  for (const start of new Set(paths.map((path) => path[0]?.from ?? ""))) {
    await db.run(sql`
      insert into ${rows} by name
      select ${columns} from ${await completed(start, [])} anti join ${rows} using (start, start_record)`);
  }
  const merged = given.reduce((sum, path) => sum + path.rows, 0) - matched;
  return { rows, paths: given, merged, unmatched: (await stage.count(rows)) - matched };
}
