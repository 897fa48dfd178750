import type { HostConfig } from "@/engine/studio-config";
import { LOOPBACK } from "@/engine/studio-config";
import { condaForge, findTemporal, sdkDownload } from "./find-temporal";
import { freePort } from "./ports";

const REACH_WITHIN_MS = 10_000;

/** Where runs will be kept, and the Temporal program to start if that is the studio's own server. */
export async function chooseHost(inProcess: boolean): Promise<{ host: HostConfig; program?: string }> {
  if (inProcess) return { host: { kind: "in-process", reason: "it was turned off with --in-process." } };
  const address = process.env.TEMPORAL_ADDRESS;
  if (address) {
    const namespace = process.env.TEMPORAL_NAMESPACE || "default";
    const host = { kind: "temporal", address, namespace, isCluster: true } as const;
    await (await import("@/activities/temporal/ready")).waitForTemporal(host, REACH_WITHIN_MS);
    return { host };
  }
  const program = await findTemporal(process.env.SLUICE_OFFLINE ? [] : [sdkDownload, condaForge("conda-forge")]);
  if (!program) return { host: { kind: "in-process", reason: "no Temporal server could be found or fetched." } };
  return { host: { kind: "temporal", address: `${LOOPBACK}:${await freePort()}`, namespace: "default" }, program };
}
