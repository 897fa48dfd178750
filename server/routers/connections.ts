import { z } from "zod";
import { type Connection, connectionSchema } from "@/core/connection";
import { listConnections, removeConnection, saveConnection, testConnection } from "@/engine/databases/connections";
import { resolvePath } from "@/engine/paths";
import { audit } from "@/prisma/audit";
import type { Studio } from "../studio";
import { adminsOnly, procedure, router } from "../trpc";

const named = z.object({ name: z.string() });

/** Without a password, the saved one is kept if it would still go to the same server and user. */
const draft = z.object({ connection: connectionSchema, password: z.string().max(10_000).optional() });

/** A connection reaches whatever this machine can. */
const managing = procedure.use(adminsOnly("manage connections"));

/** Passwords only ever come in. */
export const connections = router({
  list: procedure.query(({ ctx }) => listConnections(ctx.workspace)),

  save: managing.input(draft).mutation(async ({ ctx, input }) => {
    const saved = await saveConnection(ctx.workspace, await confined(ctx, input.connection), input.password);
    await audit(ctx, `saved the connection "${saved.name}"`);
    return saved;
  }),

  /** Connects to a saved connection or a draft, and gives the database's version. */
  test: managing
    .input(z.union([draft, named]))
    .mutation(async ({ ctx, input }) =>
      "name" in input
        ? testConnection(ctx.workspace, input.name)
        : testConnection(ctx.workspace, await confined(ctx, input.connection), input.password),
    ),

  remove: managing.input(named).mutation(async ({ ctx, input }) => {
    await removeConnection(ctx.workspace, input.name);
    await audit(ctx, `removed the connection "${input.name}"`);
  }),
});

/** A SQLite file is a file like any other, so the studio reaches it only inside its folder. */
async function confined(studio: Studio, connection: Connection): Promise<Connection> {
  if (connection.kind !== "sqlite") return connection;
  return { ...connection, file: await resolvePath(connection.file, studio.reach("")) };
}
