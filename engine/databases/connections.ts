import { stat, writeFile } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { z } from "zod";
import { type Connection, connectionSchema, type ListedConnection, portOf, tlsOf } from "@/core/connection";
import { UserError } from "@/core/errors";
import { quotedList } from "@/core/words";
import { readTextIfPresent, unlessMissing, writeAside } from "../atomic";
import { withLease } from "../lease";
import { makeWorkspace } from "../make-workspace";
import { followLinks, isInside } from "../paths";
import type { Workspace } from "../workspace";
import { type Target, withRemote } from "./connect";
import type { Access, Remote } from "./remote";

const savedConnections = z.array(z.strictObject({ connection: connectionSchema, password: z.string().optional() }));

type Saved = z.output<typeof savedConnections>[number];

export async function listConnections(workspace: Workspace): Promise<ListedConnection[]> {
  return (await load(workspace)).map(listed);
}

/**
 * Adds a connection, or replaces the one of that name. Given no password it keeps the old one, but only if that would
 * go to the same server and user, as safely as before. An empty password removes it. A SQLite file's path is absolute.
 */
export async function saveConnection(
  workspace: Workspace,
  given: Connection,
  password?: string,
): Promise<ListedConnection> {
  const connection = await checked(workspace, given);
  return change(workspace, (all) => {
    const saved = withPassword(connection, password, all);
    return { all: [...all.filter((other) => other.connection.name !== connection.name), saved], result: listed(saved) };
  });
}

export function removeConnection(workspace: Workspace, name: string): Promise<void> {
  return change(workspace, (all) => {
    const removed = named(all, name);
    return { all: all.filter((other) => other !== removed), result: undefined };
  });
}

/** Connects, and gives the server's version. It takes a saved connection's name, or a draft as `saveConnection` does. */
export async function testConnection(
  workspace: Workspace,
  given: string | Connection,
  password?: string,
): Promise<string> {
  const all = await load(workspace);
  const saved = typeof given === "string" ? named(all, given) : withPassword(given, password, all);
  return withRemote(await targetOf(workspace, saved), "read", async (remote) => {
    await remote.tables(remote.defaultSchema);
    return remote.version;
  });
}

/** Lends the database that a pipeline names. This is the only way from a name to a secret. */
export async function withConnection<T>(
  workspace: Workspace,
  name: string,
  access: Access,
  use: (remote: Remote) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  return withRemote(await targetOf(workspace, named(await load(workspace), name)), access, use, signal);
}

function listed({ connection, password }: Saved): ListedConnection {
  return { ...connection, hasPassword: password !== undefined };
}

function named(all: readonly Saved[], name: string): Saved {
  const found = all.find(({ connection }) => connection.name === name);
  if (found) return found;
  const known = all.length > 0 ? ` It has ${quotedList(all.map(({ connection }) => connection.name))}.` : "";
  throw new UserError(
    `This workspace has no connection "${name}".${known} Add one in the studio, or with "sluice connection add".`,
  );
}

function withPassword(connection: Connection, password: string | undefined, all: readonly Saved[]): Saved {
  if (connection.kind === "sqlite") return { connection };
  const old = all.find((other) => other.connection.name === connection.name);
  const kept = old && recipient(old.connection) === recipient(connection) ? old.password : undefined;
  return { connection, password: (password ?? kept) || undefined };
}

/** Everything that decides who gets to see a password. */
function recipient(connection: Connection): string {
  if (connection.kind === "sqlite") return "";
  const { kind, host, user, ca } = connection;
  return JSON.stringify([kind, host, portOf(connection), user, tlsOf(connection), ca]);
}

/** Checked again at each use, since a link may have been put in the file's place. */
async function targetOf(workspace: Workspace, { connection, password }: Saved): Promise<Target> {
  return { ...(await checked(workspace, connection)), password };
}

async function checked(workspace: Workspace, given: Connection): Promise<Connection> {
  const parsed = connectionSchema.safeParse(given);
  if (!parsed.success) {
    throw new UserError(
      parsed.error.issues.map(({ path, message }) => `The connection's ${path.join(".")}: ${message}.`).join(" "),
    );
  }
  const connection = parsed.data;
  if (connection.kind !== "sqlite") return connection;
  if (!isAbsolute(connection.file)) throw new UserError(`Give the full path of "${connection.file}".`);
  const file = await followLinks(connection.file);
  const [found, own] = await Promise.all([file, workspace.databaseFile].map((path) => unlessMissing(stat(path))));
  const isHardLink = found && own && found.ino === own.ino && found.dev === own.dev;
  if (isHardLink || isInside(await followLinks(workspace.root), file)) {
    throw new UserError(`"${connection.file}" belongs to the workspace. Choose a file outside it.`);
  }
  return { ...connection, file };
}

function fileOf(workspace: Workspace): string {
  return join(workspace.root, "connections.json");
}

async function load(workspace: Workspace): Promise<Saved[]> {
  const text = (await readTextIfPresent(fileOf(workspace))) ?? "[]";
  try {
    return savedConnections.parse(JSON.parse(text));
  } catch {
    // The parser's own message would quote the file.
    throw new UserError(`"${fileOf(workspace)}" is damaged. Mend it, or delete it and add the connections again.`);
  }
}

async function change<T>(workspace: Workspace, edit: (all: Saved[]) => { all: Saved[]; result: T }): Promise<T> {
  await makeWorkspace(workspace);
  return withLease(workspace.store, "connections", async () => {
    const { all, result } = edit(await load(workspace));
    all.sort((a, b) => a.connection.name.localeCompare(b.connection.name));
    await writeAside(fileOf(workspace), (draft) => writeFile(draft, JSON.stringify(all, null, 2), { mode: 0o600 }));
    return result;
  });
}
