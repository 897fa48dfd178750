import type { Books } from "@/activities/bookkeeping/books";
import { openQuestions } from "@/core/answers";
import type { Json } from "@/core/json";
import type { Plan } from "@/core/plan";
import type { NodeStatus } from "@/core/run";
import { count } from "@/core/words";
import { loadResult } from "@/engine/results";
import { loadMemory } from "@/prisma/memory";
import { nodeRuns, secondsTaken } from "@/prisma/runs";
import { printable } from "../text-table";

export interface NodeReport {
  readonly id: string;
  readonly status: NodeStatus;
  readonly seconds: number;
  /** By output port. */
  readonly rows: Readonly<Record<string, number>>;
  readonly warnings: readonly string[];
  readonly error: string | null;
}

/** What `--json` prints. */
export interface RunReport {
  readonly status: "done" | "failed" | "waiting";
  readonly nodes: readonly NodeReport[];
  readonly questions: readonly Json[];
}

export async function buildReport(
  { db, store }: Books,
  projectId: string,
  runId: string,
  plan: Plan,
): Promise<RunReport> {
  const records = new Map((await nodeRuns(db, runId)).map((record) => [record.node, record]));
  const { decisions } = await loadMemory(db, projectId, true);
  const nodes: NodeReport[] = [];
  const questions: Json[] = [];
  for (const step of plan.steps) {
    const record = records.get(step.id);
    const result = record?.result ? await loadResult(store, record.result) : undefined;
    nodes.push({
      id: step.id,
      status: !record || record.status === "pending" ? "blocked" : record.status,
      seconds: (record && secondsTaken(record)) ?? 0,
      rows: Object.fromEntries(Object.entries(result?.outputs ?? {}).map(([port, { rows }]) => [port, rows])),
      warnings: result?.warnings ?? [],
      error: record?.error ?? null,
    });
    if (record?.status !== "waiting" || !result) continue;
    for (const { id, kind, subject, detail, suggestion } of openQuestions(step.identity, result, decisions)) {
      questions.push({ ...subject, id, node: step.id, kind, detail, suggestion });
    }
  }
  const status = (["failed", "waiting"] as const).find((wanted) => nodes.some((node) => node.status === wanted));
  return { status: status ?? "done", nodes, questions };
}

/** The closing lines for a person: every warning, and how the run ended. */
export function summarise({ status, nodes, questions }: RunReport, isJson: boolean): string {
  const having = (wanted: NodeStatus): number => nodes.filter((node) => node.status === wanted).length;
  const endings = {
    done: `Done: ${count(having("done"), "node")} ran, ${having("cached")} reused.`,
    failed: `Failed: ${count(having("failed"), "node")} failed, ${having("blocked")} blocked. Run again to resume from there.`,
    waiting:
      `Waiting for ${count(questions.length, "answer")}. ${isJson ? "Answer" : "See the questions with --json, and answer"} ` +
      "with --answers FILE, or let Sluice decide with --no-review.",
  };
  return [
    ...nodes.flatMap(({ id, warnings }) => warnings.map((text) => printable(`${id}: Warning: ${text}`))),
    endings[status],
  ].join("\n");
}
