import type { Step } from "@/core/plan";
import type { NodeStatus } from "@/core/run";
import type { Db } from "@/prisma/client";
import { type NodeRun, nodeRuns, saveNodeRun } from "@/prisma/runs";

type Subject = Pick<Step, "id" | "identity">;

/** A run's node records and timeline. Each change of a node is one write, so a crash cannot split it. */
export class Ledger {
  private readonly events: { node: string | null; kind: string; message: string; at: Date }[] = [];

  private constructor(
    private readonly db: Db,
    private readonly runId: string,
    private readonly records: Map<string, NodeRun>,
  ) {}

  static async open(db: Db, runId: string): Promise<Ledger> {
    return new Ledger(db, runId, new Map((await nodeRuns(db, runId)).map((record) => [record.node, record])));
  }

  get all(): NodeRun[] {
    return [...this.records.values()];
  }

  statusOf(id: string): NodeStatus {
    return this.records.get(id)?.status ?? "pending";
  }

  of({ id, identity }: Subject): NodeRun {
    const blank = {
      status: "pending",
      result: null,
      error: null,
      tasks: [],
      turns: 0,
      startedAt: null,
      endedAt: null,
    } as const;
    return this.records.get(id) ?? { runId: this.runId, node: id, identity, ...blank };
  }

  async update(step: Subject, change: Partial<NodeRun>, event?: string): Promise<void> {
    const record = { ...this.of(step), ...change };
    await saveNodeRun(this.db, record);
    this.records.set(step.id, record);
    if (event) this.note(record.status, event, step.id);
  }

  note(kind: string, message: string, node: string | null = null): void {
    this.events.push({ node, kind, message, at: new Date() });
  }

  async saveNotes(): Promise<void> {
    if (this.events.length === 0) return;
    await this.db.event.createMany({ data: this.events.splice(0).map((event) => ({ ...event, runId: this.runId })) });
  }
}
