import { type Connection, connectionSchema, type ListedConnection } from "@/core/connection";

export const KINDS: Record<Connection["kind"], string> = {
  postgres: "PostgreSQL",
  mysql: "MySQL or MariaDB",
  sqlite: "SQLite",
};

/** A connection as typed: every field of every kind, as text. */
export type Draft = { kind: Connection["kind"] } & Record<
  "name" | "host" | "port" | "database" | "user" | "tls" | "ca" | "file",
  string
>;

export function draftOf(saved: ListedConnection | undefined): Draft {
  const blank = { name: "", host: "", database: "", user: "", tls: "", ca: "", file: "" };
  const port = saved && saved.kind !== "sqlite" ? saved.port : undefined;
  return { kind: "postgres", ...blank, ...saved, port: port?.toString() ?? "" };
}

/** Throws, naming the field, unless the draft is complete. */
export function connectionOf({ kind, name, file, host, port, database, user, tls, ca }: Draft): Connection {
  const server = {
    host: host.trim(),
    port: port ? Number(port) : undefined,
    database,
    user,
    tls: tls || undefined,
    ca: ca || undefined,
  };
  const { data, error } = connectionSchema.safeParse({
    kind,
    name: name.trim(),
    ...(kind === "sqlite" ? { file } : server),
  });
  if (data) return data;
  const faults = error.issues.map(({ code, path, message }) =>
    code === "too_small" ? `Give the ${path.join()}.` : `The ${path.join()} does not fit. ${message}.`,
  );
  throw new Error(faults.join(" "));
}
