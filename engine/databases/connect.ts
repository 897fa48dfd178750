import { type Connection, describeConnection } from "@/core/connection";
import { codeOf, messageOf, PassingFault, UserError } from "@/core/errors";
import type { Access, Driver, Remote } from "./remote";

/** A connection with its secret. It never leaves this folder's functions. */
export type Target = Connection & { readonly password?: string };

const NETWORK_FAULTS = new Set([
  "ECONNREFUSED",
  "ECONNRESET",
  "EPIPE",
  "ETIMEDOUT",
  "EHOSTUNREACH",
  "ENETUNREACH",
  "EAI_AGAIN",
]);

const DRIVERS = {
  postgres: async () => (await import("./postgres/driver")).postgres,
  mysql: async () => (await import("./mysql/driver")).mysql,
  sqlite: async () => (await import("./sqlite/driver")).sqlite,
};

/** Lends an open connection. What was not committed when it closes is rolled back. */
export async function withRemote<T>(
  target: Target,
  access: Access,
  use: (remote: Remote) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const driver = (await DRIVERS[target.kind]()) as Driver<Target>;
  const remote = await driver.open(target, access).catch((error: unknown) => {
    throw reworded(error, driver, target, true);
  });
  const interrupt = (): unknown => remote.interrupt().catch(() => {});
  signal?.addEventListener("abort", interrupt);
  try {
    signal?.throwIfAborted();
    return await use(remote);
  } catch (error) {
    signal?.throwIfAborted();
    throw reworded(error, driver, target, false);
  } finally {
    signal?.removeEventListener("abort", interrupt);
    await remote.close();
  }
}

/** A new error, with no cause attached: a driver's own may carry the statement, the rows or the password. */
function reworded(error: unknown, driver: Driver<Target>, target: Target, isOpening: boolean): unknown {
  if (!(error instanceof Error) || error instanceof UserError || error instanceof PassingFault) return error;
  const verdict = NETWORK_FAULTS.has(codeOf(error) ?? "") ? "passing" : driver.judge(error);
  if (!verdict && !isOpening) return error;
  const said = [messageOf(error) || codeOf(error), Reflect.get(error, "detail")].filter(Boolean).join(". ");
  const start = isOpening
    ? `Could not connect to "${target.name}" (${describeConnection(target)})`
    : `The database "${target.name}" says`;
  const cause = (target.password ? said.replaceAll(target.password, "•••") : said).slice(0, 1000).replace(/\.?$/, ".");
  return verdict === "passing" ? new PassingFault(`${start}: ${cause}`) : new UserError(`${start}: ${cause}`);
}
