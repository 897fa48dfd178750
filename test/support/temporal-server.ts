import { spawn } from "node:child_process";
import { once } from "node:events";
import { waitForTemporal } from "@/activities/temporal/ready";
import { freePort } from "@/cli/studio/ports";
import { temporalForTests } from "@/scripts/test-temporal";

/** A real Temporal server that keeps nothing on disk. */
export async function startTemporalServer(namespace = "default", more: string[] = []) {
  const port = await freePort();
  const host = { kind: "temporal", address: `127.0.0.1:${port}`, namespace } as const;
  const options = ["--headless", "--ip", "127.0.0.1", "--port", `${port}`, "--namespace", namespace];
  const server = spawn(await temporalForTests(), ["server", "start-dev", ...options, ...more], { stdio: "ignore" });
  await waitForTemporal(host);
  return {
    host,
    async stop() {
      server.kill("SIGKILL");
      await once(server, "exit");
    },
  };
}
