import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { createTRPCClient, httpLink } from "@trpc/client";
import type { RunStatus } from "@/core/run";
import { temporalForTests } from "@/scripts/test-temporal";
import type { AppRouter } from "@/server/router";
import { descendantsOf } from "./processes";

export const SLUICE = join(import.meta.dirname, "../../dist/sluice.js");

export interface StudioOptions {
  /** On a real Temporal server. Otherwise in-process, which starts faster. */
  temporal?: boolean;
  port?: number;
  args?: string[];
  env?: Record<string, string>;
  /** The `sluice` program, if not this checkout's. */
  program?: string;
  /** A command that becomes the one after it, such as `nsenter`. */
  within?: string[];
}

/** Waits until `probe` gives something truthy, and gives that. A probe that throws is tried again. */
export async function until<T>(probe: () => T | Promise<T>, what: string, patienceMs = 100_000) {
  let last: unknown;
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(100)) {
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      last = error;
    }
  }
  throw new Error(`Gave up waiting for ${what}.`, { cause: last });
}

/** The built `sluice studio`, running on a folder. */
export class TestStudio {
  readonly origin: string;
  readonly token: string;
  readonly api;

  private constructor(
    readonly folder: string,
    readonly process: ChildProcess,
    /** As printed, with its token. */
    readonly address: string,
    readonly stderr: () => string,
  ) {
    this.origin = new URL(address).origin;
    this.token = new URL(address).searchParams.get("token") ?? "";
    const headers = { authorization: `Bearer ${this.token}` };
    this.api = createTRPCClient<AppRouter>({
      links: [httpLink({ url: `${this.origin}/api/trpc`, headers, methodOverride: "POST" })],
    });
  }

  static async start(
    folder: string,
    { temporal, port = 0, args = [], env, program = SLUICE, within = [] }: StudioOptions = {},
  ) {
    const host = temporal ? { SLUICE_TEMPORAL: await temporalForTests() } : {};
    const [command, ...before] = [...within, process.execPath];
    const child = spawn(
      command,
      [...before, program, "studio", folder, "--port", String(port), ...(temporal ? [] : ["--in-process"]), ...args],
      {
        env: { ...process.env, TEMPORAL_ADDRESS: "", SLUICE_OFFLINE: "1", SLUICE_USER: "tester", ...host, ...env },
        stdio: ["ignore", "pipe", "pipe"],
      },
    );
    let stderr = "";
    child.stderr.on("data", (chunk) => {
      stderr += chunk;
    });
    for await (const line of createInterface(child.stdout)) return new TestStudio(folder, child, line, () => stderr);
    throw new Error(`The studio did not start: ${stderr}`);
  }

  /** A request to the REST API, with the token. */
  fetch(path: string, init: RequestInit = {}) {
    return fetch(`${this.origin}/api${path}`, {
      ...init,
      headers: { authorization: `Bearer ${this.token}`, ...init.headers },
    });
  }

  async project(nodes: object[], name = "Test") {
    return (await this.api.projects.create.mutate({ pipeline: { version: 1, name, nodes } as never })).id;
  }

  /** Waits until a run has one of these statuses. */
  settled(runId: string, statuses: RunStatus[] = ["done", "failed", "cancelled", "waiting"]) {
    return until(
      async () => {
        const run = await this.api.runs.get.query({ runId });
        return statuses.includes(run.status) ? run : undefined;
      },
      `the run to be ${statuses.join(" or ")}`,
    );
  }

  async run(projectId: string, options: { review?: boolean; upTo?: string[]; force?: string[] } = {}) {
    return this.settled((await this.api.runs.start.mutate({ projectId, ...options })).id);
  }

  /** Every process below the studio's own. */
  descendants() {
    return descendantsOf(this.process.pid);
  }

  async stop(signal: NodeJS.Signals = "SIGINT") {
    if (this.process.kill(signal)) await once(this.process, "exit");
  }
}
