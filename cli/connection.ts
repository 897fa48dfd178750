import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { type Connection, describeConnection } from "@/core/connection";
import { UserError } from "@/core/errors";
import { listConnections, removeConnection, saveConnection, testConnection } from "@/engine/databases/connections";
import { chosenWorkspace } from "./workspace";

interface Place {
  readonly workspace?: string;
}

interface AddOptions extends Place {
  readonly kind: Connection["kind"];
  readonly host?: string;
  readonly port?: string;
  readonly database?: string;
  readonly user?: string;
  readonly tls?: string;
  readonly ca?: string;
  readonly file?: string;
  readonly passwordStdin?: boolean;
  readonly passwordEnv?: string;
}

export async function add(name: string, options: AddOptions): Promise<void> {
  const { kind, host = "localhost", port, database, user, tls, ca, file } = options;
  const missing = (kind === "sqlite" ? (["file"] as const) : (["database", "user"] as const)).find(
    (option) => !options[option],
  );
  if (missing) throw new UserError(`A ${kind} connection needs --${missing}.`);
  const connection =
    kind === "sqlite"
      ? { name, kind, file: resolve(file ?? "") }
      : { name, kind, host, port: port && Number(port), database, user, tls, ca: ca && (await readFile(ca, "utf8")) };
  const saved = await saveConnection(
    await chosenWorkspace(options.workspace),
    connection as Connection,
    await password(options),
  );
  const secret = kind === "sqlite" ? "" : `, with ${saved.hasPassword ? "a" : "no"} password`;
  console.log(`Saved "${name}" (${describeConnection(saved)})${secret}.`);
}

async function password({ passwordStdin, passwordEnv }: AddOptions): Promise<string | undefined> {
  if (passwordStdin) {
    if (process.stdin.isTTY) throw new UserError("Pipe the password in. Typed here, it would show on the screen.");
    return (await text(process.stdin)).replace(/\r?\n$/, "");
  }
  // The name is not repeated: it may be the password, given by mistake.
  if (passwordEnv && !process.env[passwordEnv])
    throw new UserError("The variable that --password-env names is not set.");
  return passwordEnv && process.env[passwordEnv];
}

export async function list(options: Place & { json?: boolean }): Promise<void> {
  const all = await listConnections(await chosenWorkspace(options.workspace));
  if (options.json) console.log(JSON.stringify(all, null, 2));
  else if (all.length === 0) console.error("This workspace has no connections.");
  else
    for (const connection of all)
      console.log([connection.name, connection.kind, describeConnection(connection)].join("\t"));
}

export async function test(name: string, options: Place): Promise<void> {
  console.log(`Connected to ${await testConnection(await chosenWorkspace(options.workspace), name)}.`);
}

export async function remove(name: string, options: Place): Promise<void> {
  await removeConnection(await chosenWorkspace(options.workspace), name);
  console.log(`Removed "${name}".`);
}
