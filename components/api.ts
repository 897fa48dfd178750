import { MutationCache, QueryClient } from "@tanstack/react-query";
import { createTRPCClient, httpLink } from "@trpc/client";
import type { inferRouterOutputs } from "@trpc/server";
import { createTRPCOptionsProxy } from "@trpc/tanstack-react-query";
import { toast } from "sonner";
import type { AppRouter } from "@/server/router";

export type Outputs = inferRouterOutputs<AppRouter>;

export const queryClient = new QueryClient({
  // The server may be on this machine, so being offline is no reason to pause.
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
  // A mutation that does not handle its own failure shows it.
  mutationCache: new MutationCache({
    onError: (error, _variables, _context, mutation) => mutation.options.onError ?? toast.error(error.message),
  }),
});

let isLeaving = false;

/** Once the session has ended, loading the page again takes its data off the screen and asks for a token. */
async function fetchWhileSignedIn(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (response.status !== 401) return response;
  if (!isLeaving) window.location.reload();
  isLeaving = true;
  throw new Error("You are signed out. Load the page again to sign in.");
}

/** For calls outside React. Queries are posted too, since their input can be longer than an address. */
export const client = createTRPCClient<AppRouter>({
  links: [httpLink({ url: "/api/trpc", methodOverride: "POST", fetch: fetchWhileSignedIn })],
});

/** `useQuery(api.projects.list.queryOptions())`, `useMutation(api.runs.start.mutationOptions())`. */
export const api = createTRPCOptionsProxy<AppRouter>({ client, queryClient });
