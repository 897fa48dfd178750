import { setTimeout as sleep } from "node:timers/promises";
import { Connection } from "@temporalio/client";
import { messageOf, UserError } from "@/core/errors";

/** Waits until a Temporal server serves the namespace. */
export async function waitForTemporal(
  { address, namespace }: { address: string; namespace: string },
  patienceMs = 120_000,
): Promise<void> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    // A new connection each time: one that has been refused backs off for seconds.
    const connection = Connection.lazy({
      address,
      interceptors: [],
      channelArgs: { "grpc.use_local_subchannel_pool": 1 },
    });
    try {
      await connection.withDeadline(Date.now() + 5000, () =>
        connection.workflowService.describeNamespace({ namespace }),
      );
      return;
    } catch (error) {
      if (Date.now() > deadline)
        throw new UserError(`Temporal does not serve "${namespace}" at ${address}: ${messageOf(error)}`);
    } finally {
      await connection.close();
    }
    await sleep(150);
  }
}
