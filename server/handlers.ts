import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { createOpenApiFetchHandler } from "trpc-to-openapi";
import { refuseLargeBody } from "./http";
import { type AppRouter, appRouter } from "./router";
import { type Studio, studioFor } from "./studio";

function routing(req: Request): { router: AppRouter; createContext(): Studio } {
  return { router: appRouter, createContext: () => studioFor(req) };
}

/** The studio's own pages call the routers through tRPC. */
export async function handleTrpc(req: Request): Promise<Response> {
  return (
    refuseLargeBody(req) ??
    fetchRequestHandler({ ...routing(req), req, endpoint: "/api/trpc", allowMethodOverride: true })
  );
}

/** Scripts call the same routers as REST. */
export async function handleRest(req: Request): Promise<Response> {
  return (
    refuseLargeBody(req) ?? createOpenApiFetchHandler({ ...routing(req), req: withJsonBody(req), endpoint: "/api" })
  );
}

/** A call with nothing to say, such as starting a run, need not send `{}`. */
function withJsonBody(request: Request): Request {
  const { url, method, headers } = request;
  if (method === "GET" || Number(headers.get("content-length")) > 0) return request;
  return new Request(url, { method, headers: { "Content-Type": "application/json" }, body: "{}" });
}
