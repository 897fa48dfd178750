import { openQuestions } from "@/core/answers";
import { feeders } from "@/core/flat-node";
import { assess, goesByMemory, type Memory } from "@/core/freshness";
import type { JobOutcome } from "@/core/job";
import type { Step } from "@/core/plan";
import { describeProblem } from "@/core/problem";
import type { StoredResult } from "@/core/result";
import type { Task } from "@/core/scheduler";
import { count } from "@/core/words";
import { digestText } from "@/engine/digest";
import { evidenceFrom, loadResult } from "@/engine/results";
import { StepLog } from "@/engine/step-log";
import { loadMemory, moveState, shareDecisions } from "@/prisma/memory";
import type { Run } from "@/prisma/runs";
import type { Books } from "./books";
import type { Ledger } from "./ledger";
import { followPrecedents } from "./precedents";
import type { RunPlan } from "./run-plan";
import { isForced, neededWork, stepWork, type Work } from "./tasks";

const NO_MEMORY: Memory = { decisions: [], states: new Map(), review: false };

/** Moves each step of a run from state to state. Repeating any of it after a crash is harmless. */
export class StepKeeper {
  private memory?: Memory;

  constructor(
    private readonly books: Books,
    private readonly run: Run,
    private readonly plans: RunPlan,
    private readonly ledger: Ledger,
  ) {}

  /** Takes in how those of a step's tasks ended that have an outcome. */
  async record(step: Step, outcomes: ReadonlyMap<string, JobOutcome>): Promise<void> {
    const { tasks: before } = this.ledger.of(step);
    for (const task of before) {
      const outcome = outcomes.get(task.id);
      if (outcome && (await this.moveOn(step, task, outcome))) return;
    }
    const tasks = before.filter(({ id }) => !outcomes.has(id));
    if (tasks.length < before.length)
      await this.ledger.update(step, { tasks, status: tasks.length > 0 ? "running" : "pending" });
  }

  /** Starts a step, or finds its result in the cache, if it is ready for that. */
  async consider(step: Step): Promise<void> {
    if (!(await this.isDue(step))) return;
    const upstream = feeders(step).map((id) => this.ledger.statusOf(id));
    if (upstream.some((status) => status === "failed" || status === "blocked")) return this.block(step);
    if (!upstream.every((status) => status === "done" || status === "cached")) return;
    while (!(await this.startOrReuse(step)));
  }

  /**
   * For a run that has been replaced. What is at work may finish, since the later run may want its result; but not a
   * sink, which could then write over what the later run has written.
   */
  async windDown(step: Step, running: readonly string[]): Promise<void> {
    const { status, tasks: due } = this.ledger.of(step);
    if (status !== "running") return;
    if (step.spec.role !== "sink" && due.some(({ id }) => running.includes(id))) return;
    await this.ledger.update(step, { status: "cancelled", tasks: [], endedAt: new Date() });
  }

  /** Fails the nodes that could not be planned. After an upgrade, those behind them may have been begun already. */
  async failUnplanned(): Promise<void> {
    const { byId, problems } = this.plans.plan;
    if (problems.length === 0) return;
    for (const { node = "pipeline", ...problem } of problems) {
      if (this.ledger.statusOf(node) !== "failed")
        await this.fail({ id: node, identity: node }, describeProblem(problem));
    }
    for (const { node: id, identity, status } of this.ledger.all) {
      if (!byId.has(id) && ["pending", "running", "waiting"].includes(status)) await this.block({ id, identity });
    }
  }

  async fail(step: Pick<Step, "id" | "identity">, error: string): Promise<void> {
    new StepLog(this.books.store, this.run.id, step.id).write("error", error);
    await this.ledger.update(step, { status: "failed", error, tasks: [], result: null, endedAt: new Date() }, error);
  }

  /** False if the outcome says no more than that the task has ended. */
  private async moveOn(step: Step, task: Task, outcome: JobOutcome): Promise<boolean> {
    if (outcome.status === "failed") {
      await this.fail(step, outcome.error);
      return true;
    }
    // A report can be delivered long after it was made. If clean-up has been in between, the step simply runs again.
    const artifact = outcome.status === "done" ? outcome.result : outcome.needs;
    if (artifact === null || !(await this.books.store.has(artifact))) return false;
    if (outcome.status === "done")
      return this.settle(step, await loadResult(this.books.store, artifact), outcome.unchanged ? "cached" : "done");
    if (task.kind !== "job") return false;
    await this.handOut(step, await neededWork(this.books, this.run, step, task.job, artifact));
    return true;
  }

  private block(step: Pick<Step, "id" | "identity">): Promise<void> {
    return this.ledger.update(step, { status: "blocked", tasks: [] }, "Blocked by a failure before it.");
  }

  private async isDue(step: Step): Promise<boolean> {
    const { status, result } = this.ledger.of(step);
    if (status !== "waiting" || !result) return status === "pending";
    const asked = await loadResult(this.books.store, result);
    await this.adoptDecisions(step, asked);
    return openQuestions(step.identity, asked, (await this.recall()).decisions).length === 0;
  }

  /** False if what the project remembers changed meanwhile, so that the step has to be assessed again. */
  private async startOrReuse(step: Step): Promise<boolean> {
    const { store } = this.books;
    const results = new Map<string, StoredResult>();
    for (const id of feeders(step))
      results.set(id, await loadResult(store, this.ledger.of({ id, identity: id }).result ?? ""));
    const evidence = evidenceFrom(store, this.run.request.reach);
    const memory = goesByMemory(step) ? await this.recall() : NO_MEMORY;
    const situation = { plan: this.plans.plan, memory, evidence, results };
    const freshness = await assess(step, situation, isForced(this.run, step));
    const resumed = this.ledger.of(step).turns > 0;

    if (freshness.state === "fresh") return this.settle(step, freshness.result, "cached");
    if (freshness.state === "stale") {
      const work = await stepWork(this.books, this.run, this.plans, step, freshness, resumed);
      await this.handOut(step, [work], resumed ? undefined : "Started.");
    }
    return true;
  }

  private async handOut(step: Step, work: readonly Work[], event?: string): Promise<void> {
    const { turns, startedAt: firstStart, endedAt } = this.ledger.of(step);
    // After a wait for answers the clock starts again; after a wait for parts it does not.
    const startedAt = (endedAt ? null : firstStart) ?? new Date();
    // A path can be long, and every turn's payload lists the tasks that are under way.
    const name = digestText(step.id).slice(0, 12);
    const tasks = work.map((item, index) => ({ ...item, id: `${turns}.${index}.${name}` }));
    await this.ledger.update(step, { status: "running", tasks, turns: turns + 1, startedAt, endedAt: null }, event);
  }

  /** Makes a result the step's own. False if it is out of date already, because of a decision or another run's state. */
  private async settle(step: Step, result: StoredResult, status: "done" | "cached"): Promise<boolean> {
    const ended = { result: result.digest, tasks: [], endedAt: new Date() };
    const isShared = result.questions.length > 0 && (await this.adoptDecisions(step, result));
    if (isShared || (await this.followPrecedents(step, result))) return false;
    if (result.questions.length === 0 && !(await this.keepState(step, result))) return false;
    if (result.questions.length > 0) {
      await this.ledger.update(
        step,
        { ...ended, status: "waiting" },
        `Asks ${count(result.questions.length, "question")}.`,
      );
    } else {
      const message = status === "done" ? `Finished in ${result.seconds.toFixed(1)} s.` : "Reused an earlier result.";
      await this.ledger.update(step, { ...ended, status }, message);
    }
    return true;
  }

  /** An answer is given once, even if a second node comes to ask the same. */
  private async adoptDecisions(step: Step, { questions }: StoredResult): Promise<boolean> {
    const ids = questions.map(({ id }) => id);
    const adopted = await shareDecisions(this.books.db, this.run.projectId, step.identity, ids);
    if (adopted) this.memory = undefined;
    return adopted;
  }

  private async followPrecedents(step: Step, result: StoredResult): Promise<boolean> {
    if (step.pinned || this.run.request.subPlan) return false;
    const reused = await followPrecedents(this.books, this.run, step, result);
    if (reused.length === 0) return false;
    this.memory = undefined;
    this.ledger.note("answered", `Reused ${count(reused.length, "earlier answer")}.`, step.id);
    return true;
  }

  private async keepState(step: Step, { state, recipe }: StoredResult): Promise<boolean> {
    if (!state || step.pinned || this.run.request.subPlan) return true;
    if ((await this.recall()).states.get(step.identity) === state) return true;
    this.memory = undefined;
    return moveState(this.books.db, this.run.projectId, step.identity, recipe.state, state);
  }

  private async recall(): Promise<Memory> {
    const { decisions } = this.plans;
    this.memory ??= decisions
      ? { ...NO_MEMORY, decisions }
      : await loadMemory(this.books.db, this.run.projectId, this.run.request.review);
    return this.memory;
  }
}
