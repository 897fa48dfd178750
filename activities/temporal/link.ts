import { Client } from "@temporalio/client";
import {
  DefaultLogger,
  makeTelemetryFilterString,
  NativeConnection,
  Runtime,
  Worker,
  type WorkerOptions,
} from "@temporalio/worker";
import { digestText } from "@/engine/digest";
import type { TemporalHost } from "@/engine/studio-config";
import { computeQueue } from "@/workflows/messages";
import type { JobRunner } from "../compute/run-job";
import { computeActivities, HEARTBEAT_MS } from "./activities";
import { connectionOptions } from "./cluster";
import { sealingCodec } from "./codec";

const STOP_GRACE_MS = 100;
const CHECK_WITHIN_MS = 10_000;
/** Temporal's `TASK_QUEUE_TYPE_WORKFLOW`. */
const WORKFLOW_TASKS = 1;

/** A process's one connection to Temporal, for one workspace, and the Temporal workers that poll through it. */
export class TemporalLink {
  readonly client: Client;
  /** Workspaces that share a Temporal server keep to queues of their own. */
  readonly localQueue: string;
  private readonly shared: Pick<WorkerOptions, "connection" | "namespace" | "dataConverter">;
  private readonly polling = new Map<Worker, Promise<void>>();

  private constructor(
    private readonly connection: NativeConnection,
    private readonly host: TemporalHost,
    payloadKey: string,
  ) {
    const dataConverter = { payloadCodecs: [sealingCodec(Buffer.from(payloadKey, "hex"))] };
    this.shared = { connection, namespace: host.namespace, dataConverter };
    this.client = new Client(this.shared);
    this.localQueue = `sluice-${digestText(payloadKey).slice(0, 12)}`;
  }

  static async open(host: TemporalHost, payloadKey: string): Promise<TemporalLink> {
    Runtime.install({
      logger: new DefaultLogger("ERROR"),
      telemetryOptions: {
        logging: { filter: makeTelemetryFilterString({ core: "ERROR", other: "ERROR" }), forward: {} },
      },
      shutdownSignals: [],
    });
    return new TemporalLink(await NativeConnection.connect(connectionOptions(host)), host, payloadKey);
  }

  async poll(options: WorkerOptions): Promise<void> {
    const worker = await Worker.create({
      ...this.shared,
      maxHeartbeatThrottleInterval: HEARTBEAT_MS,
      shutdownGraceTime: STOP_GRACE_MS,
      ...options,
    });
    this.polling.set(worker, worker.run());
  }

  /** Takes the jobs that need only the store. */
  pollForCompute(runJob: JobRunner, slots: number, heartbeatMs = HEARTBEAT_MS): Promise<void> {
    return this.poll({
      taskQueue: computeQueue(this.localQueue),
      activities: computeActivities(runJob),
      maxConcurrentActivityTaskExecutions: slots,
      maxHeartbeatThrottleInterval: heartbeatMs,
    });
  }

  /** Throws while the server is out of reach, or is not the one that the studio polls. */
  async check(): Promise<void> {
    const { connection, host, localQueue } = this;
    const queue = { namespace: host.namespace, taskQueue: { name: localQueue }, taskQueueType: WORKFLOW_TASKS };
    const { pollers } = await connection
      .withDeadline(Date.now() + CHECK_WITHIN_MS, () => connection.workflowService.describeTaskQueue(queue))
      .catch((cause: unknown) => {
        throw new Error(`Temporal does not answer at ${host.address}.`, { cause });
      });
    if (this.polls(localQueue) || pollers.length > 0) return;
    throw new Error(`The studio does not use the Temporal server at ${host.address}.`);
  }

  private polls(queue: string): boolean {
    return [...this.polling.keys()].some(({ options }) => options.taskQueue === queue);
  }

  /** Hands the jobs under way back to Temporal. */
  async stop(): Promise<void> {
    for (const worker of this.polling.keys()) worker.shutdown();
    await Promise.all(this.polling.values());
  }
}
