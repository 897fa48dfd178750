import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createSecureServer, type ServerHttp2Session } from "node:http2";
import type { AddressInfo } from "node:net";
import { join } from "node:path";

const API_KEY = "key-of-the-cluster";
const UNAUTHENTICATED = { ":status": 200, "content-type": "application/grpc", "grpc-status": "16" };

/** Makes a Temporal server look like a hosted cluster: TLS, a client certificate and an API key are all required. */
export async function clusterGate(upstream: string, folder: string) {
  const file = (name: string) => join(folder, name);
  const certify = (name: string, ...more: string[]) => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", file(`${name}.key`)];
    const request = ["req", "-x509", ...key, "-subj", `/CN=${name}`, "-out", file(`${name}.pem`), ...more];
    execFileSync("openssl", request, { stdio: "ignore" });
  };
  certify("ca");
  const leaf = ["-CA", file("ca.pem"), "-CAkey", file("ca.key"), "-addext", "basicConstraints=critical,CA:FALSE"];
  certify("server", ...leaf, "-addext", "subjectAltName=DNS:temporal.test");
  certify("client", ...leaf);

  const [ca, cert, key] = ["ca.pem", "server.pem", "server.key"].map((name) => readFileSync(file(name)));
  const sessions = new Set<ServerHttp2Session>();
  const gate = createSecureServer({ ca, cert, key, requestCert: true, rejectUnauthorized: true });
  gate.on("session", (session) => {
    const inner = connect(`http://${upstream}`);
    for (const ending of ["error", "goaway", "close"]) inner.on(ending, () => session.destroy());
    sessions.add(session.on("close", () => inner.destroy()));
    session.on("stream", (stream, headers) => {
      stream.on("error", () => {});
      if (headers.authorization !== `Bearer ${API_KEY}`) return stream.respond(UNAUTHENTICATED, { endStream: true });
      const call = inner.request({ ...headers, ":scheme": "http" }).on("error", () => stream.destroy());
      let trailers = {};
      call.on("trailers", (received) => {
        trailers = received;
      });
      call.on("response", (answer) => {
        if (stream.closed) return;
        if (answer["grpc-status"]) return stream.respond(answer, { endStream: true });
        stream.respond(answer, { waitForTrailers: true });
        call.pipe(stream.on("wantTrailers", () => stream.sendTrailers(trailers)));
      });
      stream.on("close", () => call.close()).pipe(call);
    });
  });
  await once(gate.listen(0, "127.0.0.1"), "listening");
  const { port } = gate.address() as AddressInfo;

  return {
    address: `127.0.0.1:${port}`,
    credentials: {
      TEMPORAL_API_KEY: API_KEY,
      TEMPORAL_TLS_SERVER_NAME: "temporal.test",
      TEMPORAL_TLS_SERVER_CA_CERT_PATH: file("ca.pem"),
      TEMPORAL_TLS_CLIENT_CERT_PATH: file("client.pem"),
      TEMPORAL_TLS_CLIENT_KEY_PATH: file("client.key"),
    },
    close() {
      gate.close();
      for (const session of sessions) session.destroy();
    },
  };
}
