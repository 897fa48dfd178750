import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api, type Outputs, queryClient } from "../api";

const BUSY_MS = 400;
const IDLE_MS = 2000;

export type Status = Outputs["catalogue"]["status"];

/** For the queries that are fetched again whenever the catalogue changes, and at no other time. */
export const UNTIL_CHANGED = { staleTime: Number.POSITIVE_INFINITY, gcTime: 30_000 };

export async function refetchCatalogue(): Promise<void> {
  const { tables, table, search, similar, joins, paths } = api.catalogue;
  const filters = [tables, table, search, similar, joins, paths].map((query) => query.pathFilter());
  await Promise.all(filters.map((filter) => queryClient.invalidateQueries(filter)));
}

/** Polls a catalogue, which is also what keeps it up to date. */
export function useStatus(source: string): UseQueryResult<Status, { message: string }> {
  const query = useQuery(
    api.catalogue.status.queryOptions(
      { source },
      { refetchInterval: ({ state }) => (state.data?.refreshing ? BUSY_MS : IDLE_MS) },
    ),
  );
  const version = query.data?.version;
  const seen = useRef(version);
  useEffect(() => {
    if (version !== seen.current) void refetchCatalogue();
    seen.current = version;
  }, [version]);
  return query;
}
