import { once } from "node:events";
import { createServer } from "node:http";
import next from "next";
import { installedFile } from "@/engine/installation";
import { loadPlugIns } from "@/engine/plug-ins/load";
import { workspaceSecret } from "@/engine/secrets";
import { LOOPBACK, readStudioConfig } from "@/engine/studio-config";
import { Workspace } from "@/engine/workspace";
import { Credentials } from "@/server/access/credentials";
import { Guard } from "@/server/access/guard";
import { processWide } from "@/server/process-wide";
import type { SharedStudio } from "@/server/studio";
import type { Delivery } from "@/server/zones/delivery";
import { runAsChild } from "../processes/child";
import { webServer } from "./web-server";

/** Loaded when it is first needed, as the delivery is, so that the studio starts no slower for them. */
async function studio(): Promise<SharedStudio> {
  return (await import("@/server/studio")).currentStudio();
}

async function openDelivery(): Promise<Delivery> {
  return new (await import("@/server/zones/delivery")).Delivery(await studio());
}

await runAsChild(async () => {
  const config = readStudioConfig();
  const { port, team, workspace } = config;
  processWide.sluicePlugIns = await loadPlugIns(workspace);
  const dev = process.env.NODE_ENV === "development";
  // Next takes WebSockets straight from the server that it is given, so it gets one that does not listen.
  const sockets = createServer();
  const app = next({ dev, dir: installedFile(""), hostname: LOOPBACK, port, httpServer: sockets });
  await app.prepare();

  const launchToken = team ? undefined : await workspaceSecret(new Workspace(workspace), "token");
  let delivery: Promise<Delivery> | undefined;
  const guard = new Guard(config, new Credentials(async () => (await studio()).db, launchToken), {
    studio: app.getRequestHandler(),
    async delivery(request, response) {
      delivery ??= openDelivery();
      await (await delivery).answer(request, response);
    },
  });
  const server = webServer(team?.tls).on("request", (request, response) => guard.answer(request, response));
  if (dev) {
    server.on("upgrade", async (request, socket, head) => {
      if (await guard.admits(request)) sockets.emit("upgrade", request, socket, head);
      else socket.destroy();
    });
  }
  await once(server.listen(port, team?.listen ?? LOOPBACK), "listening");
  return async () => void server.close();
});
