import { UserError } from "@/core/errors";
import type { Digest, Json } from "@/core/json";
import type { TableReport } from "@/core/result";
import type { Table } from "@/core/table";
import type { Produced } from "../runner";
import type { Store } from "../store";
import { explain, isPassing } from "./faults";
import type { PartCache } from "./parts";
import type { Execution } from "./step";
import { Suspension } from "./suspension";

/** One call of a node that runs on each table of a collection. */
interface TableCall {
  readonly table: Table;
  readonly inputs: Json;
  /** The step's warnings, to which `run` adds. */
  readonly warnings: string[];
  run(): Promise<Produced>;
}

/** Each table's result is cached by itself, so one changed file among thousands, or a crash, costs one table's work. */
export async function runOnTable(
  { table, inputs, warnings, run }: TableCall,
  parts: PartCache,
  { job, runner, store }: Execution,
): Promise<Produced> {
  try {
    // Questions share one budget, and a sink's work is outside the store.
    if (runner.spec.asks || runner.spec.role) return await run();
    const earlier = warnings.length;
    const made = await parts.memoised(
      "each table",
      [job.recipe.settings, inputs],
      async () => ({ produced: await run(), warnings: warnings.splice(earlier) }),
      ({ produced }) => !produced.volatile,
    );
    warnings.push(...made.warnings);
    return made.produced;
  } catch (error) {
    if (error instanceof Suspension || isPassing(error)) throw error;
    throw new UserError(`${table.name}: ${explain(error, store)}`);
  }
}

/** Undefined if the node reports nothing. */
export async function saveTableReports(
  produced: readonly Produced[],
  subjects: readonly Table[],
  store: Store,
): Promise<Digest | undefined> {
  const reports: TableReport[] = [];
  for (const [index, { name }] of subjects.entries()) {
    const report = produced[index]?.report;
    if (report !== undefined) reports.push({ table: name, report: await store.putJson(report) });
  }
  return reports.length > 0 ? store.putJson(reports) : undefined;
}
