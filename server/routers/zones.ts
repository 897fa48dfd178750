import { z } from "zod";
import { folded, sourceName, zoneName } from "@/core/zones";
import { RawZone } from "@/engine/zones/raw";
import { UseCaseZones } from "@/engine/zones/use-case";
import { toArrival } from "@/prisma/arrivals";
import { audit } from "@/prisma/audit";
import { digest, id, nothing, pageSize, time, wholeNumber } from "../schemas";
import { found, procedure, rest, router } from "../trpc";
import { flowOf } from "../zones/flow";
import { arrival, shownArrival, zone } from "../zones/schemas";

const page = { offset: wholeNumber.default(0), limit: pageSize };

const rawFile = z.object({
  source: z.string(),
  name: z.string().meta({ description: "As it was sent." }),
  versions: z.int(),
  latest: z.object({ arrival: id, checksum: digest, bytes: z.number(), takenAt: time }),
});

export const zones = router({
  rawFiles: rest("GET", "/raw/files", "List the files of the raw zone")
    .input(z.object({ source: sourceName.optional(), containing: z.string().max(500).default(""), ...page }))
    .output(z.object({ total: z.int(), files: z.array(rawFile) }))
    .query(async ({ ctx, input: { source, containing, offset, limit } }) => {
      const files = (await new RawZone(ctx.workspace.root).files()).filter(
        (file) => (source ?? file.source) === file.source && folded(file.name).includes(folded(containing)),
      );
      const shown = files.slice(offset, offset + limit);
      return {
        total: files.length,
        files: shown.map((file) => ({ ...file, name: file.latest.name, versions: file.versions.length })),
      };
    }),

  rawVersions: rest("GET", "/raw/versions", "List the versions of a raw file, the latest first")
    .input(z.object({ source: sourceName, name: z.string(), ...page }))
    .output(z.object({ total: z.int(), arrivals: z.array(arrival) }))
    .query(async ({ ctx, input: { source, name, offset, limit } }) => {
      const all = await new RawZone(ctx.workspace.root).versions(source);
      const ids = all.flatMap((version) => (folded(version.name) === folded(name) ? version.arrival : [])).reverse();
      const where = { id: { in: ids.slice(offset, offset + limit) } };
      const rows = await ctx.db.arrival.findMany({ where });
      rows.sort((a, b) => where.id.in.indexOf(a.id) - where.id.in.indexOf(b.id));
      return { total: ids.length, arrivals: rows.map(toArrival).map(shownArrival) };
    }),

  list: rest("GET", "/zones", "List the use-case zones, and how fresh each is")
    .output(z.array(zone))
    .query(async ({ ctx }) => (await flowOf(ctx)).zones),

  flow: procedure.query(({ ctx }) => flowOf(ctx)),

  remove: rest("DELETE", "/zones", "Delete a use-case zone, and with it every token's right to it")
    .input(z.object({ name: zoneName }))
    .output(nothing)
    .mutation(async ({ ctx, input }) => {
      const all = new UseCaseZones(ctx.workspace.root);
      await all.remove(found(await all.find(input.name), "zone").name);
      await audit(ctx, `deleted the zone "${input.name}"`);
      return {};
    }),
});
