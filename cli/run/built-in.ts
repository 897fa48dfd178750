import { realpath, stat } from "node:fs/promises";
import { ProcessPool } from "@/activities/compute/process-pool";
import { UserError } from "@/core/errors";
import { FORMAT_VERSION, type Pipeline, type PipelineNode } from "@/core/pipeline";
import { planPipeline } from "@/core/plan";
import { describeProblem } from "@/core/problem";
import { unlessMissing } from "@/engine/atomic";
import { catalog } from "@/nodes/specs";
import { chosenWorkspace } from "../workspace";
import type { Findings } from "./findings";

export interface BuiltIn {
  /** With the folder, it names the project that keeps the pipeline's decisions. */
  readonly name: string;
  /** As the user gave it. The nodes' paths start here, so they call it `.`. */
  readonly folder: string;
  /** By default `.sluice` in the folder, which a studio on that folder shares. */
  readonly workspace?: string;
  readonly nodes: readonly PipelineNode[];
}

/**
 * Runs one of Sluice's own pipelines on a folder, asking nothing, and has `show` print what it found. Warnings and
 * failures go to standard error. Gives the exit status.
 */
export async function runBuiltIn(builtIn: BuiltIn, show: (findings: Findings) => Promise<void>): Promise<number> {
  const { name, folder, nodes } = builtIn;
  if (!(await unlessMissing(stat(folder)))?.isDirectory()) throw new UserError(`There is no folder "${folder}".`);
  const pipeline: Pipeline = { version: FORMAT_VERSION, name, nodes: [...nodes] };
  const plan = planPipeline(pipeline, catalog);
  if (plan.problems.length > 0) throw new UserError(plan.problems.map(describeProblem).join("\n"));

  const base = await realpath(folder);
  const workspace = await chosenWorkspace(builtIn.workspace, base);
  const pool = new ProcessPool(workspace);
  try {
    // The first job process loads DuckDB while this one loads Prisma.
    pool.warmUp();
    const [{ drive }, { showFindings }] = await Promise.all([import("./drive"), import("./findings")]);
    const run = { pipeline, file: workspace.builtInFile(name, base), base, workspace, pool };
    return await drive({ ...run, review: false, quiet: true, conclude: (ended) => showFindings(ended, plan, show) });
  } finally {
    pool.close();
  }
}
