import { UserError } from "@/core/errors";
import { isOpen } from "@/core/run";
import { attachment } from "../http";
import { loadRunRecord, loadRunsToCompare } from "../run-record";
import type { Studio } from "../studio";
import { previousRun } from "./changes";
import { signOffPage } from "./page";

export async function signOff(studio: Studio, runId: string, query: URLSearchParams): Promise<Response> {
  const against = query.get("against");
  const [chosen, run] = against
    ? await loadRunsToCompare(studio, { runId, against })
    : [undefined, await loadRunRecord(studio, runId)];
  if (isOpen(run.status)) throw new UserError("This run has not ended, so it cannot be signed off yet.");
  const page = await signOffPage(studio, run, chosen ?? (await previousRun(studio, run)));
  const name = `${run.pipeline.name} sign-off ${run.startedAt.toISOString().slice(0, 10)}.html`;
  return new Response(page.text, {
    headers: {
      "Content-Type": "text/html; charset=utf-8",
      ...(query.has("download") && { "Content-Disposition": attachment(name) }),
    },
  });
}
