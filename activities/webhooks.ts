import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/core/errors";
import { HISTORY_TRIGGERS } from "@/core/run";
import type { Db } from "@/prisma/client";

const DELAYS_MS = [0, 1000, 5000];
const TIMEOUT_MS = 10_000;

/** Tells each project's webhook of the runs that have failed or begun to wait since it was last told. */
export async function callWebhooks(db: Db, studioOrigin: string): Promise<void> {
  for (const status of ["failed", "waiting"]) {
    const runs = await db.run.findMany({
      where: {
        status,
        trigger: { in: HISTORY_TRIGGERS },
        project: { webhook: { not: null } },
        OR: [{ notified: null }, { notified: { not: status } }],
      },
      include: { project: true, nodes: { where: { status } } },
    });
    for (const { id, projectId, revision, project, nodes } of runs) {
      const { name } = await db.revision.findFirstOrThrow({
        where: { projectId, number: revision },
        select: { name: true },
      });
      // No error text and no token: the first can quote the data, and the receiver may be anywhere.
      const fault = await post(project.webhook ?? "", {
        text: `Sluice: a run of "${name}" ${status === "failed" ? "failed" : "is waiting for answers"}.`,
        status,
        project: { id: projectId, name },
        run: id,
        nodes: nodes.map(({ node }) => node),
        url: `${studioOrigin}/projects/${projectId}`,
      });
      await db.run.updateMany({ where: { id }, data: { notified: status } });
      const message = fault ? `The webhook could not be called: ${fault}.` : "The webhook was called.";
      await db.event.create({ data: { runId: id, kind: "webhook", message } });
    }
  }
}

/** Gives the last fault if every attempt fails. */
async function post(url: string, body: object): Promise<string | undefined> {
  let fault: string | undefined;
  for (const delay of DELAYS_MS) {
    await sleep(delay);
    fault = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).then(
      async (response) => {
        await response.body?.cancel();
        return response.ok ? undefined : `it answered ${response.status}`;
      },
      (error: Error) => (error.cause ? messageOf(error.cause) : "it did not answer"),
    );
    if (!fault) break;
  }
  return fault;
}
