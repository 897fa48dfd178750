import { randomBytes } from "node:crypto";
import { z } from "zod";
import { UserError } from "@/core/errors";
import { columnTerms, type Grant } from "@/core/grants";
import { LONGEST_FUNCTION } from "@/core/rules/parse-lambda";
import { zoneName } from "@/core/zones";
import { digestText } from "@/engine/digest";
import { withDatabase } from "@/engine/session";
import { sql } from "@/engine/sql";
import { runUserSql } from "@/engine/user-sql";
import { restricted } from "@/engine/zones/restrict";
import { UseCaseZones } from "@/engine/zones/use-case";
import { audit } from "@/prisma/audit";
import { newId } from "@/prisma/projects";
import { id, nothing } from "../schemas";
import type { Studio } from "../studio";
import { adminsOnly, found, rest, router } from "../trpc";
import { readToken } from "../zones/schemas";

const columns = (description: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).optional().meta({ description });

/** Strict, since a misspelt `mask` would otherwise hand the column out. */
const wantedGrant = z.strictObject({
  zone: zoneName,
  filter: z
    .string()
    .trim()
    .min(1)
    .max(LONGEST_FUNCTION)
    .optional()
    .meta({ description: "`lambda x : x.region == 'north'`" }),
  drop: columns("Columns to leave out."),
  mask: columns("Columns in which every cell is `***`."),
  pseudonymise: columns("Columns in which each value is replaced by a hash under this token's own key."),
});

/** A member who could make one would keep reading after their own token was revoked. */
const managing = adminsOnly("manage read tokens");

export const readTokens = router({
  list: rest("GET", "/read-tokens", "List the read tokens, the latest first")
    .output(z.array(readToken))
    .query(async ({ ctx }) => {
      const omit = { hash: true, maskKey: true } as const;
      return (await ctx.db.readToken.findMany({ omit, orderBy: { createdAt: "desc" } })).map((row) => ({
        ...row,
        grants: JSON.parse(row.grants),
        createdAt: row.createdAt.toISOString(),
        revokedAt: row.revokedAt?.toISOString() ?? null,
        lastReadAt: row.lastReadAt?.toISOString() ?? null,
      }));
    }),

  create: rest("POST", "/read-tokens", "Make a read token, which is shown this once")
    .use(managing)
    .input(z.strictObject({ name: z.string().trim().min(1).max(200), grants: z.array(wantedGrant).min(1).max(1000) }))
    .output(z.object({ id, token: z.string() }))
    .mutation(async ({ ctx, input }) => {
      const maskKey = randomBytes(32).toString("hex");
      const grants: Grant[] = [];
      for (const wanted of input.grants) {
        const grant = await grantOf(ctx, wanted, maskKey);
        if (grants.some(({ zoneId }) => zoneId === grant.zoneId))
          throw new UserError(`"${grant.zone}" is there twice.`);
        grants.push(grant);
      }
      const token = `sluice_read_${randomBytes(32).toString("base64url")}`;
      const data = { id: newId(), name: input.name, hash: digestText(token), maskKey, createdBy: ctx.person };
      await ctx.db.readToken.create({ data: { ...data, grants: JSON.stringify(grants) } });
      return { id: data.id, token };
    }),

  revoke: rest("DELETE", "/read-tokens/{tokenId}", "Revoke a read token, and break off what it is reading")
    .use(managing)
    .input(z.object({ tokenId: id }))
    .output(nothing)
    .mutation(async ({ ctx, input }) => {
      const { name } = found(await ctx.db.readToken.findUnique({ where: { id: input.tokenId } }), "token");
      await ctx.db.readToken.updateMany({
        where: { id: input.tokenId, revokedAt: null },
        data: { revokedAt: new Date() },
      });
      await audit(ctx, `revoked the read token "${name}"`);
      return {};
    }),
});

/** Its query is bound now, so that the owner hears of a mistake and not the reader. */
async function grantOf(
  { store, workspace }: Studio,
  wanted: z.output<typeof wantedGrant>,
  maskKey: string,
): Promise<Grant> {
  const zone = await new UseCaseZones(workspace.root).get(wanted.zone);
  const grant = { zoneId: zone.id, zone: zone.name, filter: wanted.filter, columns: columnTerms(zone.columns, wanted) };
  await withDatabase(store, async (session) => {
    const { rows } = await restricted(session, zone, { ...grant, maskKey });
    await runUserSql(session.db, "The filter", () => session.db.describe(sql`from ${rows}`));
  });
  return grant;
}
