import getPort, { portNumbers } from "get-port";
import { UserError } from "@/core/errors";

export const LOOPBACK = "127.0.0.1";

const USUAL_PORT = 4860;

export function freePort(): Promise<number> {
  return getPort({ host: LOOPBACK });
}

/** The port that was asked for, any free one for 0, or else the first free one from the usual. */
export async function studioPort(wanted: number | undefined): Promise<number> {
  const port = await getPort({ host: LOOPBACK, port: wanted ?? portNumbers(USUAL_PORT, USUAL_PORT + 40) });
  if (wanted && port !== wanted) throw new UserError(`Port ${wanted} is in use. Choose another with --port.`);
  return port;
}
