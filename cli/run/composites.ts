import { isWithin } from "@/core/flat-node";
import { flatten } from "@/core/flatten";
import type { Catalog } from "@/core/node";
import type { Pipeline } from "@/core/pipeline";
import type { NodeReport } from "./report";

/** A composite has the first of these that any of its steps has. */
const STATUSES = ["failed", "waiting", "blocked", "done"] as const;

/** A composite is one node in the pipeline file, so a script finds it under its own id, summed up from its steps. */
export function compositeReports(steps: readonly NodeReport[], pipeline: Pipeline, catalog: Catalog): NodeReport[] {
  const { composites, wiresFrom } = flatten(pipeline, catalog);
  return composites.map(({ path, node }) => {
    const inner = steps.filter(({ id }) => isWithin(id, path));
    const rows = Object.keys(catalog.get(node.type)?.outputs ?? {}).flatMap((name) => {
      const counts = wiresFrom(path.slice(0, -node.id.length), `${node.id}.${name}`).flatMap(
        ({ step, port }) => steps.find(({ id }) => id === step)?.rows[port] ?? [],
      );
      return counts.length > 0 ? [[name, counts.reduce((sum, each) => sum + each)]] : [];
    });
    return {
      id: path,
      status: STATUSES.find((wanted) => inner.some(({ status }) => status === wanted)) ?? "cached",
      seconds: inner.reduce((sum, { seconds }) => sum + seconds, 0),
      rows: Object.fromEntries(rows),
      warnings: inner.flatMap(({ warnings }) => warnings),
      error: inner.find(({ error }) => error !== null)?.error ?? null,
    };
  });
}
