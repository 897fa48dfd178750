import { once } from "node:events";
import { createServer } from "node:http";
import next from "next";
import { installedFile } from "@/engine/installation";
import { loadPlugIns } from "@/engine/plug-ins/load";
import { workspaceSecret } from "@/engine/secrets";
import { readStudioConfig } from "@/engine/studio-config";
import { Workspace } from "@/engine/workspace";
import { Guard } from "@/server/guard";
import { processWide } from "@/server/process-wide";
import { runAsChild } from "./child";
import { LOOPBACK } from "./ports";

await runAsChild(async () => {
  const { port, workspace } = readStudioConfig();
  const guard = new Guard(await workspaceSecret(new Workspace(workspace), "token"), port);
  processWide.sluicePlugIns = await loadPlugIns(workspace);
  const app = next({
    dev: process.env.NODE_ENV === "development",
    dir: installedFile(""),
    hostname: LOOPBACK,
    port,
  });
  await app.prepare();
  const handle = app.getRequestHandler();

  // A large upload may take longer than Node's default allows a request.
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    if (guard.admits(request, response)) handle(request, response);
  });
  server.on("upgrade", (request, socket) => {
    if (guard.judge(request).kind !== "admit") socket.destroy();
  });
  await once(server.listen(port, LOOPBACK), "listening");
  return async () => void server.close();
});
