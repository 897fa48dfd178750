import { realpath } from "node:fs/promises";
import { dirname, relative } from "node:path";
import { ProcessPool } from "@/activities/compute/process-pool";
import { adoptPlugIns } from "@/activities/plug-ins";
import { UserError } from "@/core/errors";
import { parsePipeline } from "@/core/parse-pipeline";
import type { Pipeline } from "@/core/pipeline";
import { type Plan, planPipeline } from "@/core/plan";
import { describeProblem } from "@/core/problem";
import { catalog } from "@/nodes/specs";
import { chosenWorkspace } from "../workspace";
import { readJsonFile } from "./json-file";

export interface RunOptions {
  readonly workspace?: string;
  readonly json?: boolean;
  readonly answers?: string;
  readonly review: boolean;
}

export async function runCommand(path: string, options: RunOptions): Promise<number> {
  const document = await readJsonFile(path, "pipeline file");
  const base = await realpath(dirname(path));
  const workspace = await chosenWorkspace(options.workspace, base);
  await adoptPlugIns(workspace.root);
  const { pipeline, plan } = validPipeline(path, document);
  const file = relative(workspace.root, await realpath(path));
  const pool = new ProcessPool(workspace);
  try {
    // The first job process loads DuckDB while this one loads Prisma.
    pool.warmUp();
    const { runFile } = await import("./run-file");
    return await runFile({ pipeline, plan, file, base, workspace, pool, options });
  } finally {
    pool.close();
  }
}

function validPipeline(path: string, document: unknown): { pipeline: Pipeline; plan: Plan } {
  const { pipeline, problems: malformed } = parsePipeline(document);
  const plan = pipeline && planPipeline(pipeline, catalog);
  if (pipeline && plan?.problems.length === 0) return { pipeline, plan };
  const problems = (malformed ?? plan?.problems ?? []).map((problem) => `  ${describeProblem(problem)}`);
  throw new UserError([`"${path}" is not a valid pipeline, so nothing was run.`, ...problems].join("\n"));
}
