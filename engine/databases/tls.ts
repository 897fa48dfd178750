import { type ServerConnection, tlsOf } from "@/core/connection";

export type ServerTarget = ServerConnection & { readonly password?: string };

export function tlsOptions(target: ServerConnection): { rejectUnauthorized: boolean; ca?: string } | undefined {
  const tls = tlsOf(target);
  return tls === "off" ? undefined : { rejectUnauthorized: tls === "verify", ca: target.ca };
}
