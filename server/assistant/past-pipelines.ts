import { assignOneToOne } from "@/algorithms/assignment";
import { isWithin } from "@/core/flat-node";
import { firstPort } from "@/core/node";
import type { Graph } from "@/core/pipeline";
import { count } from "@/core/words";
import { type Consultation, freePaths, stepsAfter } from "./consultation";
import type { Past } from "./history";
import { type Portrait, resemblance } from "./portrait";
import { renameFor, type TableMatch } from "./rename";
import { transplant } from "./transplant";

const MOST_TABLES = 12;
const MOST_OFFERED = 3;

/** Another project's pipeline, remapped to the new sources. */
export interface Offer {
  readonly projectId: string;
  readonly name: string;
  readonly reasons: readonly string[];
  /** What was renamed, and where results now go. */
  readonly changes: readonly string[];
  /** What could not be remapped. */
  readonly cautions: readonly string[];
  /** Its links name the feeds as `$0`, `$1` and so on. */
  readonly graph: Graph;
}

/** For a source that nothing uses yet: the pipelines that handled tables like its own, the likest first. */
export async function pastPipelines(consultation: Consultation): Promise<Offer[]> {
  const { plan, step, feeds, history, studio } = consultation;
  if (step.spec.role !== "source" || stepsAfter(plan, feeds[0]).length > 0) return [];
  const candidates: { past: Past; matches: TableMatch[]; fit: number }[] = [];
  for (const past of history) {
    const { matches, fit } = await matchTables(consultation, past);
    if (matches.some(({ feed }) => feed === 0)) candidates.push({ past, matches, fit });
  }
  return candidates
    .sort((a, b) => b.fit - a.fit)
    .slice(0, MOST_OFFERED)
    .map(({ past, matches }) => {
      const renamed = renameFor(past.pipeline, studio.catalog, matches, freePaths(consultation));
      const { graph, cautions } = transplant(renamed.pipeline, studio.catalog, matches, feeds);
      const isKept = ({ node }: { node: string }): boolean => graph.nodes.some(({ id }) => id === node.split("/")[0]);
      const said = (notes: typeof renamed.changes): string[] => [
        ...new Set(notes.filter(isKept).map(({ text }) => text)),
      ];
      const turnOf = (node: string): number => past.plan.steps.findIndex(({ id }) => isWithin(id, node));
      return {
        projectId: past.projectId,
        name: past.pipeline.name,
        reasons: matches.map(
          ({ before, now, counterparts }) =>
            `"${now.name}" has ${counterparts.size < before.columns.length ? `${counterparts.size} of` : "all"} the ${count(before.columns.length, "column")} of its "${before.name}".`,
        ),
        changes: said(renamed.changes),
        cautions: [...said(renamed.cautions), ...cautions],
        graph: { nodes: graph.nodes.toSorted((a, b) => turnOf(a.id) - turnOf(b.id)) },
      };
    });
}

async function matchTables(
  { feeds, portrait }: Consultation,
  past: Past,
): Promise<{ matches: TableMatch[]; fit: number }> {
  const old: Pick<TableMatch, "source" | "collection" | "before">[] = [];
  for (const { id: source, spec } of past.plan.steps) {
    const wire = { step: source, port: firstPort(spec.outputs) ?? "" };
    if (spec.role !== "source" || source.includes("/") || stepsAfter(past.plan, wire).length === 0) continue;
    const { tables = [], collection = false } = (await past.gave(wire)) ?? {};
    old.push(...tables.slice(0, MOST_TABLES - old.length).map((before) => ({ source, collection, before })));
  }
  const fresh = feeds.flatMap(({ tables }, feed) => tables.map((now) => ({ feed, now }))).slice(0, MOST_TABLES);
  const portraits: Portrait[] = [];
  for (const table of [...old.map(({ before }) => before), ...fresh.map(({ now }) => now)])
    portraits.push(await portrait(table));
  const grid = portraits
    .slice(0, old.length)
    .map((one) => portraits.slice(old.length).map((other) => resemblance(one, other)));
  // Of tables with the same columns, those with the same name belong together.
  const gains = grid.map((row, i) =>
    row.map(({ score }, j) => (score > 0 && old[i]?.before.name === fresh[j]?.now.name ? score + 0.1 : score)),
  );
  const matches = assignOneToOne(gains).flatMap((chosen, index) => {
    const [from, to, found] = [old[index], fresh[chosen], grid[index]?.[chosen]];
    return from && to && found ? { ...from, ...to, ...found } : [];
  });
  return { matches, fit: (2 * matches.reduce((sum, { score }) => sum + score, 0)) / (old.length + fresh.length) };
}
