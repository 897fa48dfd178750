import { TRPCError } from "@trpc/server";
import { getHTTPStatusCodeFromError } from "@trpc/server/http";
import { z } from "zod";
import { plainMessageOf, UserError } from "@/core/errors";

/** Answers a request that is not a procedure, such as an upload, with errors in the same form as the REST API's. */
export async function respond(answer: () => Promise<Response>): Promise<Response> {
  try {
    return await answer();
  } catch (error) {
    if (error instanceof z.ZodError) return Response.json({ message: z.prettifyError(error) }, { status: 400 });
    const status =
      error instanceof TRPCError ? getHTTPStatusCodeFromError(error) : error instanceof UserError ? 400 : 500;
    return Response.json({ message: plainMessageOf(error) }, { status });
  }
}

const MOST_BODY_BYTES = 16 * 2 ** 20;

/** The refusal of a procedure call whose body is too large to hold in memory, or of unstated size. */
export function refuseLargeBody({ headers }: Request): Response | undefined {
  if (headers.has("transfer-encoding"))
    return Response.json({ message: "Send a Content-Length header." }, { status: 411 });
  if (Number(headers.get("content-length")) <= MOST_BODY_BYTES) return undefined;
  return Response.json({ message: `A request can be at most ${MOST_BODY_BYTES / 2 ** 20} MB.` }, { status: 413 });
}

/** The Content-Disposition of a file to be saved under this name. */
export function attachment(name: string): string {
  const plain = name.replace(/[^\p{L}\p{M}\p{N} ._-]/gu, "_");
  return `attachment; filename*=UTF-8''${encodeURIComponent(plain)}`;
}
