import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** Writes a self-signed certificate for an IP address, and its key. */
export function certificateIn(folder: string, address: string) {
  const [tlsCert, tlsKey] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:${address}`;
  execFileSync("openssl", [...request.split(" "), "-out", tlsCert, "-keyout", tlsKey], { stdio: "ignore" });
  return { tlsCert, tlsKey };
}
