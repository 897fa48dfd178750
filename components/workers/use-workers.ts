import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api, type Outputs } from "../api";

export type Fleet = Outputs["studio"]["workers"];

export function useWorkers(): UseQueryResult<Fleet, { message: string }> {
  return useQuery(api.studio.workers.queryOptions(undefined, { refetchInterval: 3000 }));
}
