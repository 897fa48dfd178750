export type HostConfig =
  | { readonly kind: "temporal"; readonly address: string; readonly namespace: string }
  /** `reason` says why there is no Temporal server. */
  | { readonly kind: "in-process"; readonly reason: string };

/** What `sluice studio` tells the processes that it starts. */
export interface StudioConfig {
  readonly folder: string;
  readonly workspace: string;
  readonly port: number;
  readonly host: HostConfig;
}

export function studioEnvironment(config: StudioConfig): Record<string, string> {
  return { SLUICE_STUDIO: JSON.stringify(config) };
}

export function readStudioConfig(): StudioConfig {
  if (!process.env.SLUICE_STUDIO)
    throw new Error("This process is a part of the studio. Start it with `sluice studio`.");
  return JSON.parse(process.env.SLUICE_STUDIO);
}
