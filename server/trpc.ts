import { initTRPC, TRPCError } from "@trpc/server";
import type { OpenApiMeta } from "trpc-to-openapi";
import { z } from "zod";
import { DISK_FULL, isDiskFull, UserError } from "@/core/errors";
import type { Studio } from "./studio";

const trpc = initTRPC
  .context<Studio>()
  .meta<OpenApiMeta>()
  .create({
    errorFormatter: ({ shape, error }) =>
      error.cause instanceof z.ZodError ? { ...shape, message: z.prettifyError(error.cause) } : shape,
  });

export const router = trpc.router;

export const procedure = trpc.procedure.use(async ({ next }) => {
  const result = await next();
  if (!result.ok && result.error.cause instanceof UserError) {
    throw new TRPCError({ code: "BAD_REQUEST", message: result.error.cause.message });
  }
  if (!result.ok && isDiskFull(result.error.cause))
    throw new TRPCError({ code: "INTERNAL_SERVER_ERROR", message: DISK_FULL });
  return result;
});

/** A procedure that is also a route of the REST API, under `/api`. It needs an output schema. */
export function rest(
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE",
  path: `/${string}`,
  summary: string,
): typeof procedure {
  return procedure.meta({ openapi: { method, path, summary, protect: true } });
}

export function requireAdmin({ role }: Studio, deed: string): void {
  if (role !== "admin") throw new TRPCError({ code: "FORBIDDEN", message: `Only an admin can ${deed}.` });
}

/** For a procedure that reaches beyond the studio's folder, grants access, or destroys what others have made. */
export function adminsOnly(deed: string): ReturnType<typeof trpc.middleware<object>> {
  return trpc.middleware<object>(({ ctx, next }) => {
    requireAdmin(ctx, deed);
    return next();
  });
}

export function found<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined)
    throw new TRPCError({ code: "NOT_FOUND", message: `There is no such ${what}.` });
  return value;
}
