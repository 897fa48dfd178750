import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { waitForTemporal } from "@/activities/temporal/ready";
import { LOOPBACK, readStudioConfig } from "@/engine/studio-config";
import { runAsChild } from "../processes/child";

// Keeps a Temporal server company, so that it ends with the studio even when the studio is killed outright.

await runAsChild(async () => {
  const [program = ""] = process.argv.slice(2);
  const { host, workspace } = readStudioConfig();
  if (host.kind !== "temporal") throw new Error("The studio is not using Temporal.");
  const options = {
    "--ip": LOOPBACK,
    "--port": new URL(`http://${host.address}`).port,
    "--db-filename": join(workspace, "temporal.db"),
    "--log-level": "error",
  };
  const server = spawn(program, ["server", "start-dev", "--headless", ...Object.entries(options).flat()], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  let lastWords = "";
  server.stderr.on("data", (chunk) => {
    lastWords = String(chunk);
  });
  const fail = (cause: unknown): never => {
    console.error(`Temporal stopped (${cause}). ${lastWords.slice(0, 500)}`.trim());
    process.exit(1);
  };
  server.on("error", fail).on("exit", (code, signal) => fail(signal ?? `exit status ${code}`));
  await waitForTemporal(host);

  return async () => {
    server.removeAllListeners("exit").kill();
    await once(server, "exit");
  };
});
