import { isOpen, type RunStatus } from "@/core/run";
import type { Progress, Turn } from "@/core/scheduler";
import { digestText } from "@/engine/digest";
import { withLease } from "@/engine/lease";
import { findRun, isSuperseded, type Run } from "@/prisma/runs";
import type { Books } from "./books";
import { lastingFault } from "./faults";
import { Ledger } from "./ledger";
import { planRun, type RunPlan } from "./run-plan";
import { StepKeeper } from "./step-keeper";

/** Tasks under way in one run. It bounds what a turn adds to a workflow's history, however wide the pipeline. */
const MOST_IN_FLIGHT = 16;

const TIMELINE: Partial<Record<RunStatus, string>> = {
  running: "The run goes on.",
  waiting: "The run is waiting for answers.",
  done: "The run is done.",
  failed: "The run failed.",
  cancelled: "The run was cancelled.",
};

export type Advance = (runId: string, progress: Progress) => Promise<Turn>;

/**
 * One turn of a run: takes in what has ended, resolves every cache hit, and says which tasks should be under way.
 * The answer depends only on what is recorded, so a turn that is lost to a crash can simply be taken again.
 */
export function advancer(books: Books): Advance {
  const plans = new Map<string, RunPlan>();

  const takeTurn: Advance = async (runId, { reports, running }) => {
    // A workflow that someone else started has a forged argument, which the codec reads as null.
    const run = runId ? await currentRun(books, runId) : undefined;
    if (!run || !isOpen(run.status)) return { status: run?.status ?? "cancelled", start: [], stop: running };
    const runPlan = plans.get(runId) ?? (await planRun(books, run));
    const ledger = await Ledger.open(books.db, runId);
    const keeper = new StepKeeper(books, run, runPlan, ledger);
    if (ledger.all.length === 0) ledger.note("running", `Revision ${run.revision} was started by ${run.startedBy}.`);

    const outcomes = new Map(reports.map(({ task, outcome }) => [task, outcome]));
    const superseded = await isSuperseded(books.db, run);
    for (const step of runPlan.plan.steps) {
      try {
        for (const task of ledger.of(step).tasks) {
          const outcome = outcomes.get(task.id);
          if (outcome && ledger.statusOf(step.id) === "running") await keeper.record(step, task, outcome);
        }
        if (superseded) await keeper.windDown(step, running);
        else if (run.status !== "cancelling") await keeper.consider(step);
      } catch (error) {
        await keeper.fail(step, lastingFault(error, books.store));
      }
    }
    await keeper.failUnplanned();

    const status = await conclude(books, run, statusOf(run, runPlan, ledger, superseded), ledger);
    if (superseded && status === "cancelled") ledger.note(status, "A later run took its place.");
    await ledger.close();
    if (status === "running") plans.set(runId, runPlan);
    else plans.delete(runId);

    const tasks = ledger.all.flatMap((record) => record.tasks);
    const due = superseded ? [] : tasks.filter(({ id }) => !running.includes(id));
    return {
      status,
      start: due.slice(0, Math.max(0, MOST_IN_FLIGHT - running.length)),
      stop: running.filter((id) => !tasks.some((task) => task.id === id)),
    };
  };

  // The lease keeps out clean-up, and a second attempt at a turn that only seemed lost.
  return (runId, progress) =>
    withLease(books.store, `turn-${digestText(String(runId))}`, () => takeTurn(runId, progress));
}

async function currentRun({ db, reach }: Books, runId: string): Promise<Run | undefined> {
  const run = await findRun(db, runId);
  return run && reach ? { ...run, request: { ...run.request, reach: reach(run.projectId) } } : run;
}

function statusOf(run: Run, { plan }: RunPlan, ledger: Ledger, superseded: boolean): RunStatus {
  const statuses = new Set([
    ...plan.steps.map(({ id }) => ledger.statusOf(id)),
    ...ledger.all.map(({ status }) => status),
  ]);
  if (run.status === "cancelling") return "cancelled";
  if (statuses.has("running")) return "running";
  if (statuses.has("cancelled")) return "cancelled";
  if (statuses.has("waiting") || statuses.has("pending")) return superseded ? "cancelled" : "waiting";
  return statuses.has("failed") ? "failed" : "done";
}

async function conclude({ db }: Books, run: Run, status: RunStatus, ledger: Ledger): Promise<RunStatus> {
  if (status === run.status) return status;
  if (status === "cancelled") {
    for (const { node, identity, status: was } of ledger.all) {
      if (was === "running" || was === "waiting") {
        await ledger.update({ id: node, identity }, { status, tasks: [], endedAt: new Date() });
      }
    }
  }
  // A cancellation that arrives during this turn is not overwritten; its nudge brings another turn.
  const { count } = await db.run.updateMany({
    where: { id: run.id, status: run.status },
    data: { status, notified: null, endedAt: isOpen(status) ? null : new Date() },
  });
  if (count === 0) return "cancelling";
  ledger.note(status, TIMELINE[status] ?? "");
  return status;
}
