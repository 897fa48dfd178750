import { z } from "zod";

const name = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_. -]{0,63}$/u, "Use up to 64 letters, digits, spaces, dots, - and _")
  .meta({ title: "Name", description: "What pipelines call this connection." });

const server = {
  name,
  host: z
    .string()
    .regex(/^[\w.:-]+$/, "Give a host name or an IP address, not a URL")
    .meta({ title: "Host" }),
  port: z.int().min(1).max(65_535).optional().meta({ title: "Port" }),
  database: z.string().min(1).meta({ title: "Database" }),
  user: z.string().min(1).meta({ title: "User" }),
  tls: z
    .enum(["verify", "unverified", "off"])
    .optional()
    .meta({
      title: "Encryption",
      description: "Unless this is set, only a server on this machine is reached without it.",
      labels: {
        verify: "Encrypt, and check the certificate",
        unverified: "Encrypt, trusting any certificate",
        off: "None",
      },
    }),
  ca: z
    .string()
    .min(1)
    .optional()
    .meta({
      title: "Certificate authority",
      description: "In PEM form, for a server whose certificate is not publicly trusted.",
      widget: { kind: "text-area" },
      advanced: true,
    }),
};

/** Where a database is. It holds no secret, so it can be shown. */
export const connectionSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("postgres"), ...server }).meta({ title: "PostgreSQL" }),
  z.strictObject({ kind: z.literal("mysql"), ...server }).meta({ title: "MySQL or MariaDB" }),
  z
    .strictObject({ kind: z.literal("sqlite"), name, file: z.string().min(1).meta({ title: "File" }) })
    .meta({ title: "SQLite" }),
]);

export type Connection = z.output<typeof connectionSchema>;
export type ServerConnection = Exclude<Connection, { kind: "sqlite" }>;
export type ListedConnection = Connection & { readonly hasPassword: boolean };

export function portOf({ kind, port }: ServerConnection): number {
  return port ?? (kind === "postgres" ? 5432 : 3306);
}

export function tlsOf({ host, tls }: ServerConnection): NonNullable<ServerConnection["tls"]> {
  return tls ?? (/^(localhost|127(\.\d+){3}|::1)$/i.test(host) ? "off" : "verify");
}

export function describeConnection(connection: Connection): string {
  if (connection.kind === "sqlite") return connection.file;
  return `${connection.user}@${connection.host}:${portOf(connection)}/${connection.database}`;
}
