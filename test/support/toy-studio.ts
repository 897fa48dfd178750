import { join } from "node:path";
import type { JobRunner } from "@/activities/compute/run-job";
import { jobRunner } from "@/activities/compute/run-job";
import { openWorkspace } from "@/activities/open-workspace";
import { relayNudges } from "@/activities/relay";
import { startStudioHost } from "@/activities/studio-host";
import type { Job } from "@/core/job";
import type { RunStatus } from "@/core/run";
import { executeJob } from "@/engine/execute/job";
import { loadPort } from "@/engine/results";
import { withDatabase } from "@/engine/session";
import { sql } from "@/engine/sql";
import type { HostConfig } from "@/engine/studio-config";
import { Workspace } from "@/engine/workspace";
import { loadRunner } from "@/nodes/runners";
import { catalog as realCatalog } from "@/nodes/specs";
import { appRouter } from "@/server/router";
import { openStudio } from "@/server/studio";
import { newFolder, removeFolder, writeIn } from "./folders";
import { until } from "./studio";
import { toyNodes } from "./toy-nodes";

/** Fixed, so that a saved history can be opened again. */
export const TEST_PAYLOAD_KEY = "5e".repeat(32);

export type ToyStudio = Awaited<ReturnType<typeof toyStudio>>;

/** The real routers, bookkeeping and host in this process, over the toy nodes and the real ones. */
export async function toyStudio(hostConfig: HostConfig = { kind: "in-process", reason: "" }, folder = newFolder()) {
  const workspace = new Workspace(join(folder, ".sluice"));
  const db = await openWorkspace(workspace);
  writeIn(workspace.root, "payload-key", TEST_PAYLOAD_KEY);
  const { store } = workspace;
  const toys = toyNodes();
  const catalog = new Map([...realCatalog, ...toys.catalog]);
  const jobs: Job[] = [];
  const config = { folder, workspace: workspace.root, port: 0, host: hostConfig };
  const run: JobRunner = async (digest, signal) => {
    const job = await store.getJson<Job>(digest);
    jobs.push(job);
    const runner = toys.runners.find(({ spec }) => spec.type === job.step.type) ?? (await loadRunner(job.step.type));
    return executeJob(job, runner, store, signal);
  };
  const runJob = jobRunner(store, { run });
  const host = await startStudioHost({ db, store, catalog }, runJob, config);
  const context = { ...openStudio(config), db, catalog, person: "tester", role: "admin" as const };
  const api = appRouter.createCaller(context);

  /** Relays nudges, as the worker would, until `probe` holds. */
  const relayUntil = <T>(probe: () => T | Promise<T>, what: string) =>
    until(async () => {
      await relayNudges(db, host);
      return probe();
    }, what);

  const settled = (runId: string, statuses: RunStatus[] = ["done", "failed", "cancelled", "waiting"]) =>
    relayUntil(
      async () => {
        const found = await api.runs.get({ runId });
        const nodes = Object.fromEntries(found.nodes.map(({ id, status }) => [id, status]));
        return statuses.includes(found.status) ? { ...found, statuses: nodes } : undefined;
      },
      `the run to be ${statuses.join(" or ")}`,
    );

  return {
    ...toys,
    folder,
    /** Every job that was handed out. */
    jobs,
    workspace,
    db,
    context,
    api,
    host,
    runJob,
    relayUntil,
    settled,
    async project(...nodes: object[]) {
      const pipeline = (list: object[]) => ({ version: 1, name: "Toy", nodes: list }) as never;
      const { id: projectId } = await api.projects.create({ pipeline: pipeline(nodes) });
      const start = async (options = {}) => (await api.runs.start({ projectId, ...options })).id;
      return {
        projectId,
        start,
        run: async (options = {}) => settled(await start(options)),
        async edit(...edited: object[]) {
          await api.projects.save({
            projectId,
            base: (await api.projects.pipeline({ projectId })).revision,
            pipeline: pipeline(edited),
          });
        },
        /** Waits for a round with open questions. */
        round: () =>
          relayUntil(async () => (await api.inbox.list({ projectId })).find(({ open }) => open > 0), "questions"),
      };
    },
    async numbersOf(runId: string, node: string) {
      const { outputs } = (await api.runs.get({ runId })).nodes.find(({ id }) => id === node);
      const [table] = (await loadPort(store, outputs.table)).tables;
      return withDatabase(store, async (session) =>
        (await session.db.rows<{ n: number }>(sql`select n from ${session.tables.from(table)}`)).map(({ n }) => n),
      );
    },
    async close() {
      await host.stop?.();
      await db.$disconnect();
      removeFolder(folder);
    },
  };
}
