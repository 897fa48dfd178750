import type { JoinPath } from "@/algorithms/join-paths";
import { UserError } from "@/core/errors";
import { count, quotedList } from "@/core/words";
import { literalRows } from "@/engine/literal-rows";
import { defineRunner, type RunContext } from "@/engine/runner";
import type { Join } from "../find-joins/report";
import { byName, graphOf, type TablesByName } from "./graph";
import { measurePath } from "./measure";
import type { MeasuredPath, PathsReport } from "./report";
import { joinPathsNode, PATH_COLUMNS, type PathSettings } from "./spec";

type Context = RunContext<typeof joinPathsNode.inputs, PathSettings>;
type Measured = MeasuredPath & { readonly steps: string };

const MOST_ENDS = 200;
/** Over all ends. Each costs two readings of its tables. */
const MOST_MEASURED = 500;
/** A path with this share of the best one's score, and no more joins, is chosen with it. */
const AS_GOOD = 2 / 3;

export const runner = defineRunner(joinPathsNode, {
  async run(context) {
    const { id, inputs, settings } = context;
    const named = byName([...inputs.from, ...inputs.to, ...inputs.tables]);
    const { found, more } = await search(context, named);
    const measured: Measured[] = [];
    for (const path of found) {
      context.progress("Counting the rows of each path", measured.length / found.length);
      measured.push({ ...(await measurePath(context, path, named)), steps: JSON.stringify(path.hops) });
    }
    measured.sort((a, b) => Number(b.rows > 0) - Number(a.rows > 0) || b.score - a.score || b.kept - a.kept);

    const paths = measured.map((path) => ({
      ...path,
      suggested: isAmongBest(path, measured),
    }));
    const gone = settings.choose?.filter((route) => !paths.some((path) => path.route === route)) ?? [];
    if (gone.length > 0)
      context.warn(`No path has the chosen route ${quotedList(gone)}. Choose again in the Paths tab.`);

    const rows = paths.map((path, index) => ({
      ...path,
      rank: index + 1,
      chosen: settings.choose?.includes(path.route) ?? path.suggested,
      joins: path.hops.length,
      lost: path.startRows - path.kept,
      fan_out: path.fanOut,
    }));
    const report: PathsReport = { paths: paths.map(({ steps: _, ...path }) => path), more };
    return { outputs: { paths: await context.tables.write(literalRows(PATH_COLUMNS, rows), { name: id }) }, report };
  },
});

async function search(context: Context, named: TablesByName): Promise<{ found: JoinPath<Join>[]; more: boolean }> {
  const { inputs, settings, warn } = context;
  const [starts, ends] = [endsOf(context, "from"), endsOf(context, "to")];
  const isOpen = (name: string): boolean =>
    !settings.avoid.includes(name) || starts.includes(name) || ends.includes(name);
  const graph = await graphOf(context, inputs.joins, new Map([...named].filter(([name]) => isOpen(name))));
  const searches = ends.map((end) => ({ end, ...graph.paths(starts, end, settings) }));

  const unreached = searches.filter(({ paths }) => paths.length === 0).map(({ end }) => end);
  if (unreached.length > 0) {
    warn(
      `No path of up to ${count(settings.mostJoins, "join")} leads from ${quotedList(starts)} to ${quotedList(unreached)}.`,
    );
  }
  // Every end's best comes before any end's second.
  const found = searches
    .flatMap(({ paths }) => paths.map((path, rank) => ({ path, rank })))
    .sort((a, b) => a.rank - b.rank);
  return {
    found: found.slice(0, MOST_MEASURED).map(({ path }) => path),
    more: found.length > MOST_MEASURED || searches.some(({ more }) => more),
  };
}

function endsOf({ inputs, settings }: Context, end: "from" | "to"): string[] {
  const names = [...new Set([...settings[end], ...inputs[end].map(({ name }) => name)])].sort();
  if (names.length === 0) throw new UserError(`Choose the tables in "${end}", or link a search that finds some to it.`);
  if (names.length > MOST_ENDS)
    throw new UserError(`"${end}" can hold at most ${count(MOST_ENDS, "table")}. Narrow it.`);
  return names;
}

function isAmongBest(path: Measured, ranked: readonly Measured[]): boolean {
  const best = ranked.find(({ to }) => to === path.to) ?? path;
  if (path === best) return true;
  return path.rows > 0 && path.hops.length <= best.hops.length && path.score >= AS_GOOD * best.score;
}
