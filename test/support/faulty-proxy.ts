import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** A way to a local server that can drop a connection: after passing on the client's nth message, before its answer. */
export async function faultyProxy(serverPort: number) {
  const proxy = { port: 0, dropAfter: Number.POSITIVE_INFINITY, dropped: false };
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port: serverPort, host: "127.0.0.1", noDelay: true });
    client.on("data", (message) => {
      upstream.write(message);
      if (--proxy.dropAfter !== 0) return;
      proxy.dropped = true;
      client.destroy();
    });
    client.on("close", () => upstream.end()).on("error", () => {});
    upstream
      .on("data", (answer) => client.write(answer))
      .on("close", () => client.destroy())
      .on("error", () => {});
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  proxy.port = (server.address() as AddressInfo).port;
  return proxy;
}
