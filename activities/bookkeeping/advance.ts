import { setImmediate as breathe } from "node:timers/promises";
import { isOpen, type RunStatus } from "@/core/run";
import type { Progress, Turn } from "@/core/scheduler";
import { digestText } from "@/engine/digest";
import { withLease } from "@/engine/lease";
import { findRun, isSuperseded, type Run } from "@/prisma/runs";
import { Agenda } from "./agenda";
import type { Books } from "./books";
import { dispatcher } from "./dispatch";
import { lastingFault } from "./faults";
import { Ledger } from "./ledger";
import { planRun, type RunPlan } from "./run-plan";
import { StepKeeper } from "./step-keeper";

const TIMELINE: Partial<Record<RunStatus, string>> = {
  running: "The run goes on.",
  waiting: "The run is waiting for answers.",
  done: "The run is done.",
  failed: "The run failed.",
  cancelled: "The run was cancelled.",
};

export type Advance = (runId: string, progress: Progress) => Promise<Turn>;

/** What is kept from one turn to the next. All of it can be read again from the database. */
interface Desk {
  readonly plans: RunPlan;
  readonly ledger: Ledger;
  readonly agenda: Agenda;
}

/**
 * One turn of a run: takes in what has ended, resolves every cache hit, and says which tasks should be under way.
 * The answer depends only on what is recorded, so a turn that is lost to a crash can simply be taken again.
 */
export function advancer(books: Books): Advance {
  const desks = new Map<string, Desk>();
  const dispatch = dispatcher(books.store);

  const takeTurn: Advance = async (runId, progress) => {
    const { running } = progress;
    // Only a turn that ends well puts it back.
    const kept = desks.get(runId);
    desks.delete(runId);
    // A workflow that someone else started has a forged argument, which the codec reads as null.
    const run = runId ? await currentRun(books, runId) : undefined;
    if (!run || !isOpen(run.status)) return { status: run?.status ?? "cancelled", start: [], stop: running };
    const desk = kept ?? (await openDesk(books, run));
    const { plans, ledger } = desk;

    const superseded = await isSuperseded(books.db, run);
    await moveSteps(books, run, desk, progress, superseded);
    const status = await conclude(books, run, statusOf(run, plans, ledger, superseded), ledger);
    if (superseded && status === "cancelled") ledger.note(status, "A later run took its place.");
    await ledger.saveNotes();
    if (status === "running") desks.set(runId, desk);

    const tasks = ledger.all.flatMap((record) => record.tasks);
    const wanted = new Set(tasks.map(({ id }) => id));
    const start = superseded ? [] : await dispatch(tasks, running);
    const stop = running.filter((id) => !wanted.has(id));
    // While some tasks wait for room, each that ends makes some.
    const areAllOut = stop.length === 0 && running.length + start.length === tasks.length;
    const groups = ledger.all
      .filter((record) => record.tasks.length > 1)
      .map((record) => record.tasks.map(({ id }) => id));
    return areAllOut && groups.length > 0 ? { status, start, stop, together: groups } : { status, start, stop };
  };

  // The lease keeps out clean-up, and a second attempt at a turn that only seemed lost.
  return (runId, progress) =>
    withLease(books.store, `turn-${digestText(String(runId))}`, () => takeTurn(runId, progress));
}

async function currentRun({ db, reach }: Books, runId: string): Promise<Run | undefined> {
  const run = await findRun(db, runId);
  return run && reach ? { ...run, request: { ...run.request, reach: reach(run.projectId) } } : run;
}

async function openDesk(books: Books, run: Run): Promise<Desk> {
  const plans = await planRun(books, run);
  const ledger = await Ledger.open(books.db, run.id);
  if (ledger.all.length === 0) ledger.note("running", `Revision ${run.revision} was started by ${run.startedBy}.`);
  return { plans, ledger, agenda: new Agenda(plans.plan, ledger) };
}

async function moveSteps(
  books: Books,
  run: Run,
  { plans, ledger, agenda }: Desk,
  { reports, running }: Progress,
  superseded: boolean,
): Promise<void> {
  const keeper = new StepKeeper(books, run, plans, ledger);
  const outcomes = new Map(reports.map(({ task, outcome }) => [task, outcome]));
  if (superseded) agenda.addAll();
  agenda.addOwnersOf(outcomes);
  await agenda.addAnswered(books.db, run);
  for (const step of agenda.take()) {
    try {
      await keeper.record(step, outcomes);
      if (superseded) await keeper.windDown(step, running);
      else if (run.status !== "cancelling") await keeper.consider(step);
    } catch (error) {
      await keeper.fail(step, lastingFault(error, books.store));
    }
    // SQLite and cache hits never wait, so a long row of them would keep out heartbeats and other runs.
    await breathe();
  }
  await keeper.failUnplanned();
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
