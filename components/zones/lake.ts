import { useQuery } from "@tanstack/react-query";
import { api, type Outputs, queryClient } from "../api";

export type Source = Outputs["landing"]["sources"][number];
export type Arrival = Outputs["landing"]["arrivals"]["arrivals"][number];
export type Pipeline = Outputs["zones"]["flow"]["pipelines"][number];
export type Zone = Outputs["zones"]["flow"]["zones"][number];
export type ReadToken = Outputs["readTokens"]["list"][number];

/** All that the page draws. */
export interface Lake {
  readonly sources: readonly Source[];
  readonly pipelines: readonly Pipeline[];
  readonly zones: readonly Zone[];
  readonly tokens: readonly ReadToken[];
}

/** Each poll draws again even if nothing has changed, as "5 minutes ago" has. */
export const LIVE = { refetchInterval: 2000, notifyOnChangeProps: "all" } as const;

export function useLake(): { data: Lake | undefined; error: { message: string } | null } {
  const sources = useQuery(api.landing.sources.queryOptions(undefined, LIVE));
  const flow = useQuery(api.zones.flow.queryOptions(undefined, LIVE));
  const tokens = useQuery(api.readTokens.list.queryOptions(undefined, LIVE));
  return {
    data: sources.data && flow.data && tokens.data && { ...flow.data, sources: sources.data, tokens: tokens.data },
    error: sources.error ?? flow.error ?? tokens.error,
  };
}

export async function refreshLake(): Promise<void> {
  await Promise.all(
    [api.landing.pathFilter(), api.zones.pathFilter(), api.readTokens.pathFilter()].map((filter) =>
      queryClient.invalidateQueries(filter),
    ),
  );
}

export const STORAGE_TITLES = { files: "In files", database: "In a database", virtual: "Virtual" } as const;

export const FRESHNESS = {
  current: { label: "Current", tone: "good" },
  behind: { label: "Behind", tone: "warn" },
  unknown: { label: "Unknown", tone: "neutral" },
} as const;

/** The id of the part of the page under the drawing. */
export const LISTS = "lists";

export type View = "landing" | "quarantine" | "raw" | "zones" | "readers";

/** The page's own address for one of its lists, narrowed to a source, zone or token. */
export function addressOf(view: View, only?: string): string {
  return `/zones?${new URLSearchParams({ view, ...(only && { only }) })}#${LISTS}`;
}
