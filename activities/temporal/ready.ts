import { setTimeout as sleep } from "node:timers/promises";
import { Connection, isGrpcServiceError } from "@temporalio/client";
import { messageOf, UserError } from "@/core/errors";
import type { TemporalHost } from "@/engine/studio-config";
import { connectionOptions } from "./cluster";

/** By gRPC status: the answers that waiting will not change. */
const REFUSALS: Record<number, string> = {
  7: "Check that TEMPORAL_API_KEY or the client certificate has access to the namespace.",
  16: "Check TEMPORAL_API_KEY.",
};
const UNREACHED = "Check the address and the namespace, and the TEMPORAL_TLS variables if the cluster uses TLS.";

/** Waits until a Temporal server serves the namespace. */
export async function waitForTemporal(host: TemporalHost, patienceMs = 120_000): Promise<void> {
  const { address, namespace } = host;
  const deadline = Date.now() + patienceMs;
  for (;;) {
    // A new connection each time: one that has been refused backs off for seconds.
    const connection = Connection.lazy({
      ...connectionOptions(host),
      interceptors: [],
      channelArgs: { "grpc.use_local_subchannel_pool": 1 },
    });
    try {
      await connection.withDeadline(Date.now() + 5000, () =>
        connection.withMetadata({ "temporal-namespace": namespace }, () =>
          connection.workflowService.describeNamespace({ namespace }),
        ),
      );
      return;
    } catch (error) {
      const refusal = isGrpcServiceError(error) ? REFUSALS[error.code] : undefined;
      if (refusal || Date.now() > deadline) {
        const advice = host.isCluster ? `\n${refusal ?? UNREACHED}` : "";
        throw new UserError(`Temporal does not serve "${namespace}" at ${address}: ${messageOf(error)}${advice}`);
      }
    } finally {
      await connection.close();
    }
    await sleep(150);
  }
}
