import { type ClientConnectConfig, loadClientConnectConfig } from "@temporalio/envconfig";
import { messageOf, UserError } from "@/core/errors";
import type { TemporalHost } from "@/engine/studio-config";

/**
 * How to connect to a host. TLS and the API key come from Temporal's own environment variables, and so are never in a
 * configuration that is stored or shown. They are for a cluster: the studio's own server has neither.
 */
export function connectionOptions({ address, isCluster }: TemporalHost): ClientConnectConfig["connectionOptions"] {
  if (!isCluster) return { address };
  // Service managers pass on a variable that is not set as an empty one.
  const overrideEnvVars = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value));
  try {
    const { connectionOptions } = loadClientConnectConfig({
      disableFile: true,
      overrideEnvVars: overrideEnvVars as Record<string, string>,
    });
    return { ...connectionOptions, address };
  } catch (error) {
    throw new UserError(`A TEMPORAL_TLS_ variable cannot be used: ${messageOf(error)}`);
  }
}
