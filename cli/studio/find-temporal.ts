import { execFile } from "node:child_process";
import { mkdir, readdir, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import envPaths from "env-paths";
import which from "which";
import { UserError } from "@/core/errors";
import { unlessMissing } from "@/engine/atomic";

const run = promisify(execFile);

const A_DAY_MS = 24 * 3600 * 1000;
const FETCH_TIMEOUT_MS = 600_000;

/** One way to come by Temporal's `temporal` program, in a folder of its own. */
export interface Supplier {
  readonly name: string;
  locate(folder: string): Promise<string | undefined>;
  fetch(folder: string): Promise<void>;
}

export const sdkDownload: Supplier = {
  name: "download",
  async locate(folder) {
    const name = (await unlessMissing(readdir(folder)))?.find(
      (file) => file.startsWith("temporal") && !file.endsWith(".downloading"),
    );
    return name && join(folder, name);
  },
  async fetch(downloadDir) {
    // The SDK downloads the program only on the way to starting it.
    const { TestWorkflowEnvironment } = await import("@temporalio/testing");
    // Left to itself, the SDK would swallow Ctrl-C from here on.
    (await import("@temporalio/worker")).Runtime.install({ shutdownSignals: [] });
    await mkdir(downloadDir, { recursive: true });
    const server = await TestWorkflowEnvironment.createLocal({
      server: { executable: { type: "cached-download", downloadDir } },
    });
    await server.teardown();
  },
};

export function condaForge(name: string, options: readonly string[] = []): Supplier {
  return {
    name,
    locate: async (folder) => (await which("temporal", { path: join(folder, "bin"), nothrow: true })) ?? undefined,
    async fetch(folder) {
      const managers = await Promise.all(
        ["micromamba", "mamba", "conda"].map((manager) => which(manager, { nothrow: true })),
      );
      const manager = managers.find((path) => path !== null);
      if (!manager) throw new Error("No conda package manager is installed.");
      const create = ["create", "--yes", "--prefix", folder, "--override-channels", "--channel", "conda-forge"];
      await run(manager, [...create, ...options, "temporalio-cli"], { timeout: FETCH_TIMEOUT_MS });
    },
  };
}

export function programCache(): string {
  return envPaths("sluice", { suffix: "" }).cache;
}

/** The `temporal` program that `SLUICE_TEMPORAL` names or the PATH holds; else one fetched earlier; else one fetched now. */
export async function findTemporal(
  suppliers: readonly Supplier[],
  cache = programCache(),
): Promise<string | undefined> {
  const named = process.env.SLUICE_TEMPORAL;
  const installed = await which(named || "temporal", { nothrow: true });
  if (installed) return installed;
  if (named) throw new UserError(`SLUICE_TEMPORAL names "${named}", but there is no such program.`);

  for (const supplier of suppliers) {
    const program = await supplier.locate(join(cache, supplier.name));
    if (program) return program;
  }
  for (const supplier of suppliers) {
    const program = await fetchOnceADay(supplier, cache);
    if (program) return program;
  }
  return undefined;
}

/** A failure is remembered for a day, so that a machine with no network does not wait for it at every start. */
async function fetchOnceADay(supplier: Supplier, cache: string): Promise<string | undefined> {
  const failure = join(cache, `${supplier.name}.failed`);
  if (Date.now() - ((await unlessMissing(stat(failure)))?.mtimeMs ?? 0) < A_DAY_MS) return undefined;
  console.error(`Fetching the Temporal server (${supplier.name}) into ${cache}. This is done once.`);
  await mkdir(cache, { recursive: true });
  try {
    await supplier.fetch(join(cache, supplier.name));
    return await supplier.locate(join(cache, supplier.name));
  } catch (error) {
    await writeFile(failure, String(error));
    console.error(`That did not work. The reason is in ${failure}; delete that file to try again today.`);
    return undefined;
  }
}
