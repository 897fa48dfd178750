import { X509Certificate } from "node:crypto";
import { readFile } from "node:fs/promises";
import { isIP } from "node:net";
import { resolve } from "node:path";
import { createSecureContext } from "node:tls";
import { messageOf, UserError } from "@/core/errors";
import type { Reach } from "@/core/job";
import { resolvePath } from "@/engine/paths";
import { LOOPBACK, type Serving, type TlsFiles, urlHost } from "@/engine/studio-config";
import { studioPort, USUAL_PORT } from "./ports";

export interface ServingOptions {
  readonly port?: number;
  readonly listen?: string;
  readonly publicUrl?: string;
  readonly tlsCert?: string;
  readonly tlsKey?: string;
  readonly allowClearText?: boolean;
}

const IF_ENCRYPTED = "If the network itself encrypts, as a VPN does, add --allow-clear-text.";

/** Where the studio listens and how it is reached. `reach` is what its pipelines can read. */
export async function chooseServing(options: ServingOptions, reach: Reach): Promise<Serving> {
  const listen = listenAddress(options.listen);
  const publicUrl = options.publicUrl === undefined ? undefined : parsePublicUrl(options.publicUrl);
  const tls = await tlsFiles(options);
  if (!options.allowClearText) refuseClearText(listen, publicUrl, tls);
  if (!publicUrl && /^[0.:]+$/.test(listen))
    throw new UserError(`${listen} is every address of this machine. Say with --public-url which one people open.`);
  if (!publicUrl && tls && !new X509Certificate(await readFile(tls.cert)).checkIP(listen))
    throw new UserError(`The certificate is not for ${listen}. Give the address that it is for with --public-url.`);

  const port = await studioPort(options.port ?? (publicUrl && portBehind(publicUrl, listen)), listen);
  if (listen === LOOPBACK && !publicUrl && !tls) return { port };
  for (const key of [tls?.key, process.env.TEMPORAL_TLS_CLIENT_KEY_PATH]) if (key) await refuseReadable(key, reach);
  const { origin } = publicUrl ?? new URL(`${tls ? "https" : "http"}://${urlHost(listen)}:${port}`);
  return { port, team: { listen, origin, tls } };
}

function listenAddress(given = LOOPBACK): string {
  if (given === "localhost") return LOOPBACK;
  if (isIP(given) && !given.includes("%")) return given;
  throw new UserError("--listen takes an IP address of this machine, or 0.0.0.0 for all. A name goes in --public-url.");
}

function isLoopback(address: string): boolean {
  return address.startsWith("127.") || address === "::1";
}

/** Never the next free port, where neither a proxy nor a bookmark would find the studio. */
function portBehind({ port, protocol }: URL, listen: string): number {
  return isLoopback(listen) ? USUAL_PORT : Number(port || (protocol === "https:" ? 443 : 80));
}

function parsePublicUrl(given: string): URL {
  const url = URL.parse(given);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new UserError("--public-url takes an address with no path, such as https://sluice.example.com.");
}

function refuseClearText(listen: string, publicUrl: URL | undefined, tls: TlsFiles | undefined): void {
  if (!tls && !isLoopback(listen)) {
    throw new UserError(
      `On ${listen}, tokens would cross the network in clear text. Give --tls-cert and --tls-key, or leave --listen out and name a TLS proxy on this machine with --public-url. ${IF_ENCRYPTED}`,
    );
  }
  if (publicUrl?.protocol === "http:") {
    throw new UserError(
      `At ${publicUrl.origin}, tokens would cross the network in clear text. Give a --public-url that starts with https. ${IF_ENCRYPTED}`,
    );
  }
}

async function tlsFiles({ tlsCert, tlsKey }: ServingOptions): Promise<TlsFiles | undefined> {
  if (tlsCert === undefined && tlsKey === undefined) return undefined;
  if (!tlsCert || !tlsKey) throw new UserError("Give both --tls-cert and --tls-key.");
  const files = { cert: resolve(tlsCert), key: resolve(tlsKey) };
  try {
    createSecureContext({ cert: await readFile(files.cert), key: await readFile(files.key) });
  } catch (error) {
    throw new UserError(
      `--tls-cert and --tls-key must be a certificate and its key, in PEM form and with no passphrase: ${messageOf(error)}`,
    );
  }
  return files;
}

async function refuseReadable(key: string, reach: Reach): Promise<void> {
  if (await resolvePath(resolve(key), reach).catch(() => undefined))
    throw new UserError(`The key "${key}" is in the studio's folder, where every member can read it. Move it out.`);
}
