import { readFileSync, watchFile } from "node:fs";
import { createServer, type Server } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { messageOf } from "@/core/errors";
import type { TlsFiles } from "@/engine/studio-config";

/**
 * A large upload may take longer than Node's default allows a request. Its headers may not. An idle connection outlasts
 * the usual minute of a proxy's, which would otherwise send a request down one that is just being closed.
 */
const PATIENCE = { requestTimeout: 0, headersTimeout: 60_000, keepAliveTimeout: 65_000 };
const RENEWAL_CHECK_MS = 1000;

/** With TLS, it takes up a renewed certificate by itself. */
export function webServer(tls: TlsFiles | undefined): Server {
  if (!tls) return createServer(PATIENCE);
  const read = (): { cert: Buffer; key: Buffer } => ({ cert: readFileSync(tls.cert), key: readFileSync(tls.key) });
  const server = createTlsServer({ ...PATIENCE, ...read() });
  function renew(): void {
    try {
      server.setSecureContext(read());
    } catch (error) {
      console.error(`The changed certificate cannot be used, so the one before it stays: ${messageOf(error)}`);
    }
  }
  for (const file of [tls.cert, tls.key]) watchFile(file, { interval: RENEWAL_CHECK_MS, persistent: false }, renew);
  return server;
}
