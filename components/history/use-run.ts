import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { isOpen } from "@/core/run";
import { api, type Outputs } from "../api";

export type RunDetail = Outputs["runs"]["get"];

/** A run, followed for as long as it is open. */
export function useRun(runId: string): UseQueryResult<RunDetail, { message: string }> {
  return useQuery(
    api.runs.get.queryOptions(
      { runId },
      { refetchInterval: ({ state }) => (!state.data || isOpen(state.data.status)) && 600 },
    ),
  );
}
