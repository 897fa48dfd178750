import { relative, sep } from "node:path";
import pLimit from "p-limit";
import { z } from "zod";
import { WRITE_MODES } from "@/core/database-write";
import type { Receipt } from "@/core/result";
import { UPLOADS } from "@/core/uploads";
import { isIntact, putBack, replacedVersions } from "@/engine/exports";
import { followLinks, isInside, resolvePath } from "@/engine/paths";
import { audit } from "@/prisma/audit";
import { revisionOf } from "../project";
import { databaseWrites, undoDatabaseWrite } from "../results/database-writes";
import { findResult, inResult } from "../results/find";
import { digest, inProject, nodePath, nothing, time } from "../schemas";
import type { Studio } from "../studio";
import { found, rest, router } from "../trpc";

const ofSink = inProject.extend(inResult.shape);

const file = z.object({
  path: z.string(),
  intact: z.boolean().meta({ description: "Whether the file still holds what the node wrote." }),
  replaced: z.array(z.object({ digest, bytes: z.number(), replacedAt: time, inPlace: z.boolean() })),
});

const ofNode = inProject.extend({
  node: nodePath.meta({ description: "The node's id, or its `identity` if it has one." }),
});

const write = z.object({
  stamp: z.string(),
  connection: z.string(),
  table: z.string(),
  mode: z.enum(WRITE_MODES),
  created: z.boolean(),
  inserted: z.number(),
  updated: z.number(),
  deleted: z.number(),
  at: z.string(),
  undone: z.boolean(),
});

/** What sinks have written, and the way back. */
export const deliveries = router({
  files: rest(
    "GET",
    "/projects/{projectId}/results/{result}/files",
    "List the files that a node wrote, and those they replaced",
  )
    .input(ofSink)
    .output(z.array(file))
    .query(async ({ ctx, input }) =>
      pLimit(8).map(await receiptsOf(ctx, input), async ({ name, ...receipt }) => ({
        path: name,
        intact: await isIntact(receipt, ctx.store),
        replaced: await pLimit(1).map(await replacedVersions(receipt.path, ctx.store), async (version) => ({
          ...version,
          inPlace: await isIntact({ path: receipt.path, digest: version.digest }, ctx.store),
        })),
      })),
    ),

  putBack: rest(
    "POST",
    "/projects/{projectId}/results/{result}/put-back",
    "Put a replaced file back; what it replaces is kept in turn",
  )
    .input(ofSink.extend({ path: z.string(), version: digest }))
    .output(nothing)
    .mutation(async ({ ctx, input }) => {
      const receipts = await receiptsOf(ctx, input);
      const { name } = found(
        receipts.find((receipt) => receipt.name === input.path),
        "file",
      );
      await putBack(await resolvePath(name, ctx.reach(input.projectId)), input.version, ctx.store);
      await audit(ctx, `put back an earlier version of "${name}"`);
      return {};
    }),

  writes: rest("GET", "/projects/{projectId}/writes", "List a node's writes to databases, the latest first")
    .input(ofNode)
    .output(z.array(write))
    .query(({ ctx, input }) => databaseWrites(ctx, input.projectId, input.node)),

  undoWrite: rest(
    "POST",
    "/projects/{projectId}/writes/{stamp}/undo",
    "Undo a write, unless its table has changed since",
  )
    .input(ofNode.extend({ stamp: z.string() }))
    .output(z.object({ exact: z.boolean().meta({ description: "False if triggers altered the rows put back." }) }))
    .mutation(async ({ ctx, input: { projectId, node, stamp } }) => {
      await revisionOf(ctx, projectId);
      const writes = await databaseWrites(ctx, projectId, node);
      return undoDatabaseWrite(
        ctx,
        found(
          writes.find((made) => made.stamp === stamp),
          "write",
        ),
      );
    }),
});

/** Each with its path as a pipeline names it. `sluice run` shares the workspace, and may have written out of bounds. */
async function receiptsOf(
  studio: Studio,
  { projectId, result }: z.infer<typeof ofSink>,
): Promise<(Receipt & { name: string })[]> {
  await revisionOf(studio, projectId);
  const reach = studio.reach(projectId);
  const [uploads, base] = [await followLinks(reach.uploads), await followLinks(reach.base)];
  return (await findResult(studio.store, result)).receipts.flatMap((receipt) => {
    const [root, prefix] = isInside(uploads, receipt.path) ? [uploads, UPLOADS] : [base, ""];
    const name = prefix + relative(root, receipt.path).replaceAll(sep, "/");
    return isInside(root, receipt.path) ? [{ ...receipt, name }] : [];
  });
}
