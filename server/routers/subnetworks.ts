import { z } from "zod";
import { anonymous } from "@/core/edits/clipboard";
import { UserError } from "@/core/errors";
import { FORMAT_VERSION, identifier, type PipelineNode } from "@/core/pipeline";
import { audit } from "@/prisma/audit";
import { json, wellFormed } from "../schemas";
import { procedure, router } from "../trpc";

/** The workspace's library of subnetworks. A pipeline takes a copy, so changing the library changes no pipeline. */
export const subnetworks = router({
  list: procedure.query(async ({ ctx }) => {
    const rows = await ctx.db.savedSubnetwork.findMany({ orderBy: { name: "asc" } });
    return rows.map((row): PipelineNode => JSON.parse(row.node));
  }),

  /** Keeps a subnetwork under its id. Unless `replace` is set, one that has that name already is left as it is. */
  save: procedure.input(z.object({ node: json, replace: z.boolean() })).mutation(async ({ ctx, input }) => {
    const [node] = wellFormed({ version: FORMAT_VERSION, nodes: [input.node] }).nodes;
    if (!node?.body) throw new UserError("Only a subnetwork can be kept for reuse.");
    const { id: name, type, config, body } = anonymous(node);
    const where = { name };
    if (!input.replace && (await ctx.db.savedSubnetwork.findUnique({ where }))) return { saved: false };
    const data = { node: JSON.stringify({ id: name, type, config, body }), savedAt: new Date() };
    await ctx.db.savedSubnetwork.upsert({ where, create: { name, ...data }, update: data });
    await audit(ctx, `saved "${name}" to the library`);
    return { saved: true };
  }),

  remove: procedure.input(z.object({ name: identifier })).mutation(async ({ ctx, input: { name } }) => {
    const { count } = await ctx.db.savedSubnetwork.deleteMany({ where: { name } });
    if (count > 0) await audit(ctx, `removed "${name}" from the library`);
  }),
});
