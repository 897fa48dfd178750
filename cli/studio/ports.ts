import getPort, { portNumbers } from "get-port";
import { codeOf, UserError } from "@/core/errors";
import { LOOPBACK } from "@/engine/studio-config";

export const USUAL_PORT = 4860;
const FIRST_UNPRIVILEGED_PORT = 1024;

export function freePort(): Promise<number> {
  return getPort({ host: LOOPBACK });
}

/** The port that was asked for, any free one for 0, or else the first free one from the usual. */
export async function studioPort(wanted: number | undefined, host: string): Promise<number> {
  const port = await getPort({ host, port: wanted ?? portNumbers(USUAL_PORT, USUAL_PORT + 40) }).catch((error) => {
    throw codeOf(error) === "EADDRNOTAVAIL" ? new UserError(`${host} is not an address of this machine.`) : error;
  });
  if (!wanted || port === wanted) return port;
  const why = wanted < FIRST_UNPRIVILEGED_PORT ? "in use, or needs rights that this account lacks" : "in use";
  throw new UserError(`Port ${wanted} is ${why}. Choose another with --port.`);
}
