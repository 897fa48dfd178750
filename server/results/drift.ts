import { compareColumns, type Drift, describeDrift } from "@/core/drift";
import type { Digest } from "@/core/json";
import type { Studio } from "../studio";
import { findResult, findTables } from "./find";
import { earlierResults } from "./history";

export interface SourceDrift {
  /** The tables whose columns differ. */
  readonly tables: (Drift & { readonly table: string })[];
  readonly lostTables: string[];
}

/** How a source's result differs from the last one that it made from other files. A change of settings alone is no drift. */
export async function sourceDrift(
  studio: Studio,
  projectId: string,
  identity: string,
  result: Digest,
): Promise<SourceDrift> {
  const { store } = studio;
  const { files } = (await findResult(store, result)).recipe;
  const history = (await earlierResults(studio, projectId, identity)).map((earlier) => earlier.result);
  const since = history.findIndex(({ recipe }) => recipe.files === files);
  const previous = history.slice(since + 1).find(({ recipe }) => recipe.files !== files);
  if (!previous) return { tables: [], lostTables: [] };

  const [before, after] = [await findTables(store, { result: previous.digest }), await findTables(store, { result })];
  const byName = new Map(before.map((table) => [table.name, table]));
  // One table follows another, whatever their files are called.
  const [only] = before.length === 1 && after.length === 1 ? before : [];
  const tables = after.flatMap(({ name, columns }) => {
    const drift = compareColumns((only ?? byName.get(name))?.columns ?? columns, columns);
    return describeDrift(drift) ? [{ table: name, ...drift }] : [];
  });
  const kept = new Set(after.map(({ name }) => name));
  return { tables, lostTables: only ? [] : [...byName.keys()].filter((name) => !kept.has(name)) };
}
