import { realpath, stat } from "node:fs/promises";
import { openWorkspace } from "@/activities/open-workspace";
import { adoptPlugIns } from "@/activities/plug-ins";
import { UserError } from "@/core/errors";
import { unlessMissing } from "@/engine/atomic";
import { STUDIO_LEASE, tryLease } from "@/engine/lease";
import { followLinks, isInside } from "@/engine/paths";
import { type StudioConfig, studioEnvironment } from "@/engine/studio-config";
import { interruption } from "../processes/interruption";
import { Supervised } from "../processes/supervisor";
import { chosenWorkspace } from "../workspace";
import { chooseHost } from "./choose-host";
import { entrance } from "./entrance";
import { addExamplesIfEmpty } from "./examples";
import { chooseServing, type ServingOptions } from "./serving";

export interface StudioOptions extends ServingOptions {
  readonly workspace?: string;
  readonly inProcess?: boolean;
  readonly jobs?: number;
}

/** Serves the studio until it is interrupted. */
export async function studioCommand(path: string, options: StudioOptions): Promise<void> {
  if (!(await unlessMissing(stat(path)))?.isDirectory()) throw new UserError(`There is no folder "${path}".`);
  const folder = await realpath(path);
  const workspace = await chosenWorkspace(options.workspace, folder);
  if (isInside(workspace.root, folder)) throw new UserError("The workspace cannot be the folder of data, or hold it.");
  const store = await followLinks(workspace.store.root);
  if (isInside(folder, store) && !isInside(workspace.root, store))
    throw new UserError(
      `The store is a link to ${store}, where pipelines could read its key. Move it out of the folder.`,
    );

  // A fault in one is told here, and not by a process that would be started again and again.
  await adoptPlugIns(workspace.root);
  const db = await openWorkspace(workspace);
  const release = await tryLease(workspace.store, STUDIO_LEASE);
  if (!release) throw new UserError(`A studio is already running on the workspace ${workspace.root}.`);
  try {
    await addExamplesIfEmpty(db, workspace).finally(() => db.$disconnect());
    const serving = await chooseServing(options, workspace.reach("", folder, true));
    const { host, program } = await chooseHost(options.inProcess ?? false);
    const { jobs } = options;
    if (jobs === 0 && host.kind !== "temporal")
      throw new UserError(`--jobs 0 leaves the work to workers, and they need Temporal, but ${host.reason}`);
    await serve({ folder, workspace: workspace.root, ...serving, host, jobs }, program);
  } finally {
    await release();
  }
}

async function serve(config: StudioConfig, temporalProgram: string | undefined): Promise<void> {
  const environment = {
    ...studioEnvironment(config),
    NODE_ENV: process.env.SLUICE_DEV ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
    // Each running query holds one of libuv's threads.
    UV_THREADPOOL_SIZE: "16",
  };
  const web = new Supervised({ title: "web server", program: "web-process" }, environment);
  const worker = new Supervised({ title: "worker", program: "worker-process" }, environment);
  const temporal = temporalProgram
    ? new Supervised({ title: "Temporal server", program: "temporal-process", args: [temporalProgram] }, environment)
    : undefined;
  const interrupted = interruption();

  try {
    console.error(`Starting the web server${temporal ? ", the Temporal server" : ""} and the worker.`);
    const started = Promise.all([web.start(), Promise.resolve(temporal?.start()).then(() => worker.start())]);
    if (!(await Promise.race([started, interrupted]))) return;
    const { host } = config;
    console.error(host.kind === "temporal" ? `Runs are kept by Temporal.` : `Running without Temporal: ${host.reason}`);
    const address = await entrance(config);
    if (config.team) console.error(`Listening on ${config.team.listen}, port ${config.port}.`);
    console.error(`Sluice is serving ${config.folder}. Open this address, and press Ctrl-C here to stop:`);
    console.log(address);
    await interrupted;
  } finally {
    await Promise.all([web.stop(), worker.stop()]);
    await temporal?.stop();
  }
}
