import type { Plan } from "@/core/plan";
import { EXIT } from "../exit";
import { applyAnswers } from "./answers-file";
import type { RunOptions } from "./command";
import { compositeReports } from "./composites";
import { type CommandRun, drive } from "./drive";
import { buildReport, summarise } from "./report";

interface FileRun extends Pick<CommandRun, "pipeline" | "file" | "base" | "workspace" | "pool"> {
  readonly plan: Plan;
  readonly options: RunOptions;
}

/** Runs a valid pipeline file, prints its report, and gives the exit status. */
export function runFile({ plan, options: { answers, review, json = false }, ...run }: FileRun): Promise<number> {
  return drive({
    ...run,
    review,
    async prepare({ books, projectId }) {
      if (answers) await applyAnswers(books, projectId, answers);
    },
    async conclude({ books, projectId, runId }) {
      const report = await buildReport(books, projectId, runId, plan);
      console.error(summarise(report, json));
      const nodes = [...report.nodes, ...compositeReports(report.nodes, run.pipeline, books.catalog)];
      if (json) console.log(JSON.stringify({ ...report, nodes }));
      return EXIT[report.status];
    },
  });
}
