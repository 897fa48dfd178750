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
import type { Delivery } from "@/server/zones/delivery";
import { runAsChild } from "../processes/child";
import { LOOPBACK } from "./ports";

/** Loaded for the first reader, so that the studio starts no slower for it. */
async function openDelivery(): Promise<Delivery> {
  const [{ Delivery }, { currentStudio }] = await Promise.all([
    import("@/server/zones/delivery"),
    import("@/server/studio"),
  ]);
  return new Delivery(currentStudio());
}

await runAsChild(async () => {
  const { port, workspace } = readStudioConfig();
  processWide.sluicePlugIns = await loadPlugIns(workspace);
  let delivery: Promise<Delivery> | undefined;
  const guard = new Guard(await workspaceSecret(new Workspace(workspace), "token"), port, async (request, response) => {
    delivery ??= openDelivery();
    await (await delivery).answer(request, response);
  });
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
