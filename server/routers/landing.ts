import { stat } from "node:fs/promises";
import { z } from "zod";
import { UserError } from "@/core/errors";
import { ARRIVAL_STATUSES, DEFAULT_QUIET_SECONDS } from "@/core/landing";
import { UPLOADS } from "@/core/uploads";
import { folded, sourceName } from "@/core/zones";
import { unlessMissing } from "@/engine/atomic";
import { resolvePath } from "@/engine/paths";
import { checkedPublicKey, keyFingerprint } from "@/engine/zones/signatures";
import { toArrival } from "@/prisma/arrivals";
import { audit } from "@/prisma/audit";
import { inserted } from "@/prisma/client";
import { id, nothing, pageSize, wholeNumber } from "../schemas";
import type { Studio } from "../studio";
import { found, rest, router } from "../trpc";
import { arrival, shownArrival, source } from "../zones/schemas";

const named = z.object({ name: sourceName });
const oneArrival = z.object({ arrivalId: id });

const sourceSettings = named.extend({
  folder: z
    .string()
    .min(1)
    .max(1000)
    .nullable()
    .optional()
    .meta({ description: "A folder to watch, inside the studio's." }),
  quietSeconds: z
    .int()
    .min(1)
    .max(86_400)
    .optional()
    .meta({
      description: `How long a watched file must stay as it is; at first, ${DEFAULT_QUIET_SECONDS}.`,
    }),
  needsMarker: z.boolean().optional().meta({ description: "Whether a watched file waits for `NAME.done`." }),
  publicKey: z.string().max(20_000).nullable().optional().meta({ description: "In PEM form." }),
});

export const landing = router({
  sources: rest("GET", "/landing/sources", "List the sources that send files")
    .output(z.array(source))
    .query(({ ctx }) => listSources(ctx)),

  addSource: rest("POST", "/landing/sources", "Add a source")
    .input(sourceSettings)
    .output(nothing)
    .mutation(async ({ ctx, input }) => {
      const { quietSeconds = DEFAULT_QUIET_SECONDS, needsMarker = false, ...given } = await checked(ctx, input);
      if (!(await inserted(ctx.db.landingSource.create({ data: { ...given, quietSeconds, needsMarker } }))))
        throw new UserError(`There is a source "${input.name}" already.`);
      await audit(ctx, `added the source "${input.name}"`);
      return {};
    }),

  changeSource: rest("PATCH", "/landing/sources/{name}", "Change a source; what is left out stays, and null clears")
    .input(sourceSettings)
    .output(nothing)
    .mutation(async ({ ctx, input }) => {
      const where = { name: input.name };
      found(await ctx.db.landingSource.findUnique({ where }), "source");
      await ctx.db.landingSource.updateMany({ where, data: await checked(ctx, input) });
      await audit(ctx, `changed the source "${input.name}"`);
      return {};
    }),

  removeSource: rest("DELETE", "/landing/sources/{name}", "Remove a source that has no files")
    .input(named)
    .output(nothing)
    .mutation(async ({ ctx, input: { name } }) => {
      found(await ctx.db.landingSource.findUnique({ where: { name } }), "source");
      const where = { name, arrivals: { none: { status: { not: "discarded" } } } };
      if ((await ctx.db.landingSource.deleteMany({ where })).count === 0)
        throw new UserError(`"${name}" has files in the raw zone or in quarantine, which keep their source.`);
      await audit(ctx, `removed the source "${name}"`);
      return {};
    }),

  arrivals: rest("GET", "/landing/arrivals", "List arrivals, the latest first")
    .input(
      z.object({
        source: sourceName.optional(),
        status: z.enum(ARRIVAL_STATUSES).optional(),
        offset: wholeNumber.default(0),
        limit: pageSize,
      }),
    )
    .output(z.object({ total: z.int(), arrivals: z.array(arrival) }))
    .query(async ({ ctx, input: { offset, limit, ...where } }) => {
      const rows = await ctx.db.arrival.findMany({ where, orderBy: { arrivedAt: "desc" }, skip: offset, take: limit });
      return { total: await ctx.db.arrival.count({ where }), arrivals: rows.map(toArrival).map(shownArrival) };
    }),

  arrival: rest("GET", "/landing/arrivals/{arrivalId}", "See what became of an arrival")
    .input(oneArrival)
    .output(arrival)
    .query(async ({ ctx, input }) =>
      shownArrival(toArrival(found(await ctx.db.arrival.findUnique({ where: { id: input.arrivalId } }), "arrival"))),
    ),

  retry: rest("POST", "/landing/arrivals/{arrivalId}/retry", "Check a quarantined file again")
    .input(oneArrival)
    .output(nothing)
    .mutation(async ({ ctx: { db, person }, input }) => {
      const where = { id: input.arrivalId, status: "quarantined" };
      const { source, name, arrivedAt } = found(await db.arrival.findFirst({ where }), "file in quarantine");
      const since = { source, arrivedAt: { gt: arrivedAt }, status: { notIn: ["quarantined", "discarded"] } };
      const later = await db.arrival.findMany({ where: since, select: { name: true } });
      if (later.some((other) => folded(other.name) === folded(name)))
        throw new UserError(`A later version of "${name}" has arrived, which this one would replace.`);
      await db.arrival.updateMany({ where, data: { status: "landed", reason: null, signedBy: null } });
      await audit({ db, person }, `had "${name}" from "${source}" checked again`);
      return {};
    }),

  discard: rest("DELETE", "/landing/arrivals/{arrivalId}", "Discard a quarantined file")
    .input(oneArrival)
    .output(nothing)
    .mutation(async ({ ctx, input }) => {
      const where = { id: input.arrivalId, status: "quarantined" };
      const [discarded] = await ctx.db.arrival.updateManyAndReturn({ where, data: { status: "discarded" } });
      const { name, source } = found(discarded, "file in quarantine");
      await audit(ctx, `discarded "${name}" from "${source}"`);
      return {};
    }),
});

async function checked(studio: Studio, given: z.output<typeof sourceSettings>): Promise<typeof given> {
  const { folder, publicKey } = given;
  if (folder) {
    const real = folder.startsWith(UPLOADS) ? undefined : await resolvePath(folder, studio.reach(""));
    if (!real || !(await unlessMissing(stat(real)))?.isDirectory())
      throw new UserError(`There is no folder "${folder}" in the studio's folder. Make it first.`);
  }
  return { ...given, publicKey: typeof publicKey === "string" ? checkedPublicKey(publicKey) : publicKey };
}

async function listSources({ db }: Studio): Promise<z.output<typeof source>[]> {
  const groups = await db.arrival.groupBy({
    by: ["source", "status"],
    _count: true,
    _sum: { bytes: true },
    _max: { arrivedAt: true, takenAt: true },
  });
  return (await db.landingSource.findMany({ orderBy: { name: "asc" } })).map((row) => {
    const own = groups.filter((group) => group.source === row.name);
    const of = (status: string): (typeof own)[number] | undefined => own.find((group) => group.status === status);
    const times = own.flatMap(({ _max }) => _max.arrivedAt?.toISOString() ?? []).sort();
    return {
      ...row,
      keyFingerprint: row.publicKey && keyFingerprint(row.publicKey),
      waiting: JSON.parse(row.waiting),
      landed: (of("landed")?._count ?? 0) + (of("accepted")?._count ?? 0),
      quarantined: of("quarantined")?._count ?? 0,
      versions: of("raw")?._count ?? 0,
      bytes: Number(of("raw")?._sum.bytes ?? 0),
      lastArrivedAt: times.at(-1) ?? null,
      lastTakenAt: of("raw")?._max.takenAt?.toISOString() ?? null,
    };
  });
}
