import { UserError } from "@/core/errors";
import type { Evidence } from "@/core/freshness";
import type { PortValue } from "@/core/gather";
import type { Reach } from "@/core/job";
import type { Digest, Json } from "@/core/json";
import type { NodeSpec } from "@/core/node";
import type { OutputSummary, Recipe, StepResult, StoredResult } from "@/core/result";
import type { Table } from "@/core/table";
import installed from "@/package.json";
import { unlessMissing } from "./atomic";
import { digestJson } from "./digest";
import { isIntact } from "./exports";
import { findSourceFiles } from "./source-files";
import type { Store } from "./store";

export async function loadResult(store: Store, digest: Digest): Promise<StoredResult> {
  return { ...(await store.getJson<StepResult>(digest)), digest };
}

export function loadPort(store: Store, { manifest }: Pick<OutputSummary, "manifest">): Promise<PortValue<Table>> {
  return store.getJson(manifest);
}

/** None if there is no such result or output. */
export async function tablesOn(store: Store, result: StepResult | undefined, port: string): Promise<readonly Table[]> {
  const output = result?.outputs[port];
  return output ? (await loadPort(store, output)).tables : [];
}

export async function savePort(store: Store, value: PortValue<Table>): Promise<OutputSummary> {
  const rows = value.tables.reduce((sum, table) => sum + table.rows, 0);
  return { manifest: await store.putJson(value), tables: value.tables.length, rows };
}

/** The cached result of a recipe, unless a file that it delivered has since been changed or removed. */
export async function cachedResult(store: Store, recipe: Recipe): Promise<StoredResult | undefined> {
  const digest = await store.recall(digestJson(recipe));
  const result = digest && (await unlessMissing(loadResult(store, digest)));
  if (!result) return undefined;
  const intact = await Promise.all(result.receipts.map((receipt) => isIntact(receipt, store)));
  return intact.every(Boolean) ? result : undefined;
}

/** What a step's recipe knows of the outside world: the contents of a source's files, or where a sink's paths start. */
export async function fileFacts(spec: NodeSpec, settings: Json, reach: Reach, store: Store): Promise<Json> {
  if (spec.role === "sink") return [reach.base, reach.uploads, reach.confined];
  if (!spec.reads) return null;
  const { files, unreadable } = await findSourceFiles(spec.reads(settings), reach, store);
  return [files.map(({ name, digest }) => [name, digest]), unreadable];
}

export function evidenceFrom(store: Store, reach: Reach): Evidence {
  return {
    release: installed.version,
    digest: digestJson,
    files: ({ spec, settings }) => fileFacts(spec, settings, reach, store),
    lookUp: (recipe) => cachedResult(store, recipe),
    async pinned(digest) {
      const result = await unlessMissing(loadResult(store, digest));
      if (!result?.outputs)
        throw new UserError("The result that this node is pinned to is not in this workspace. Unpin it.");
      return result;
    },
  };
}
