import type { Reach } from "@/core/job";
import { Workspace } from "./workspace";

export interface TemporalHost {
  readonly kind: "temporal";
  readonly address: string;
  readonly namespace: string;
  /** Whether someone else runs it. Otherwise it is the studio's own server, which ends with the studio. */
  readonly isCluster?: boolean;
}

export type HostConfig =
  | TemporalHost
  /** `reason` says why there is no Temporal server. */
  | { readonly kind: "in-process"; readonly reason: string };

export const LOOPBACK = "127.0.0.1";

export interface TlsFiles {
  readonly cert: string;
  readonly key: string;
}

export interface Serving {
  readonly port: number;
  /** Set when the studio is served beyond loopback, by itself or through a proxy. People open it at `origin`. */
  readonly team?: { readonly listen: string; readonly origin: string; readonly tls?: TlsFiles };
}

/** What every link to the studio starts with. */
export function studioOrigin({ port, team }: Serving): string {
  return team?.origin ?? `http://${LOOPBACK}:${port}`;
}

/** An IP address as a URL has it. */
export function urlHost(address: string): string {
  return address.includes(":") ? `[${address}]` : address;
}

/** What `sluice studio` tells the processes that it starts. */
export interface StudioConfig extends Serving {
  readonly folder: string;
  readonly workspace: string;
  readonly host: HostConfig;
  /** How many jobs the studio does at once. With 0 it only reads sources and writes sinks. */
  readonly jobs?: number;
}

/** Where a project's paths lead: into the studio's folder and the project's uploads, and nowhere else. */
export function studioReach({
  folder,
  workspace,
}: Pick<StudioConfig, "folder" | "workspace">): (projectId: string) => Reach {
  return (projectId) => new Workspace(workspace).reach(projectId, folder, true);
}

export function studioEnvironment(config: StudioConfig): Record<string, string> {
  return { SLUICE_STUDIO: JSON.stringify(config) };
}

export function readStudioConfig(): StudioConfig {
  if (!process.env.SLUICE_STUDIO)
    throw new Error("This process is a part of the studio. Start it with `sluice studio`.");
  return JSON.parse(process.env.SLUICE_STUDIO);
}
