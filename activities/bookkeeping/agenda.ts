import { followersAmong } from "@/core/flat-node";
import type { Plan, Step } from "@/core/plan";
import type { Db } from "@/prisma/client";
import type { Run } from "@/prisma/runs";
import type { Ledger } from "./ledger";

/** Which of a run's steps a turn has to look at, so that it costs what has changed and not the size of the pipeline. */
export class Agenda {
  private readonly followers: ReadonlyMap<string, readonly Step[]>;
  private readonly due = new Set<string>();
  private decisionsSeen?: string;

  constructor(
    private readonly plan: Plan,
    private readonly ledger: Ledger,
  ) {
    this.followers = followersAmong(plan.steps);
    this.addAll();
  }

  addAll(): void {
    for (const { id } of this.plan.steps) this.due.add(id);
  }

  addOwnersOf(tasks: ReadonlyMap<string, unknown>): void {
    for (const record of this.ledger.all) if (record.tasks.some(({ id }) => tasks.has(id))) this.due.add(record.node);
  }

  /** Adds the steps that wait for answers, unless the project's decisions are as they were. */
  async addAnswered(db: Db, { projectId }: Run): Promise<void> {
    const waiting = this.ledger.all.filter(({ status }) => status === "waiting");
    if (waiting.length === 0) return;
    const decisions = JSON.stringify(
      await db.decision.aggregate({ where: { projectId }, _count: true, _max: { decidedAt: true } }),
    );
    if (decisions !== this.decisionsSeen) for (const { node } of waiting) this.due.add(node);
    this.decisionsSeen = decisions;
  }

  /** Empties the agenda in the plan's order. When a step has changed its status meanwhile, those that it feeds follow. */
  *take(): Generator<Step> {
    for (const step of this.plan.steps) {
      if (!this.due.delete(step.id)) continue;
      const before = this.ledger.statusOf(step.id);
      yield step;
      if (this.ledger.statusOf(step.id) === before) continue;
      for (const { id } of this.followers.get(step.id) ?? []) this.due.add(id);
    }
  }
}
