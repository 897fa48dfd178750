import { z } from "zod";
import { TREATMENTS } from "@/core/grants";
import { ARRIVAL_STATUSES, ARRIVAL_WAYS } from "@/core/landing";
import { ZONE_STORAGE } from "@/core/zones";
import type { Arrival } from "@/prisma/arrivals";
import { digest, id, time } from "../schemas";

export const arrival = z.object({
  id,
  source: z.string(),
  name: z.string(),
  via: z.enum(ARRIVAL_WAYS),
  checksum: digest.meta({ description: "The SHA-256 of its bytes." }),
  bytes: z.number(),
  arrivedAt: time,
  status: z.enum(ARRIVAL_STATUSES),
  reason: z.string().nullable().meta({ description: "Why it was quarantined." }),
  signedBy: z.string().nullable().meta({ description: "The fingerprint of the key that its signature matched." }),
  batch: z.string().nullable(),
});

export function shownArrival(row: Arrival): z.output<typeof arrival> {
  return arrival.parse({ ...row, arrivedAt: row.arrivedAt.toISOString() });
}

export const source = z.object({
  name: z.string(),
  folder: z.string().nullable(),
  quietSeconds: z.int(),
  needsMarker: z.boolean(),
  publicKey: z.string().nullable(),
  keyFingerprint: z.string().nullable(),
  fault: z.string().nullable(),
  waiting: z.array(z.object({ name: z.string(), reason: z.string() })),
  landed: z.int().meta({ description: "How many files wait for their batch." }),
  quarantined: z.int(),
  versions: z.int().meta({ description: "How many it has in the raw zone." }),
  bytes: z.number(),
  lastArrivedAt: time.nullable(),
  lastTakenAt: time.nullable(),
});

export const zone = z.object({
  id: z.string(),
  name: z.string(),
  storage: z.enum(ZONE_STORAGE),
  connection: z.string().nullable(),
  columns: z.array(z.object({ name: z.string(), type: z.string() })).readonly(),
  rows: z.int().nullable().meta({ description: "Null for a virtual zone." }),
  projectId: id,
  changedAt: time,
  freshness: z.enum(["current", "behind", "unknown"]),
  why: z.string().nullable().meta({ description: "Why it is not known to be current." }),
});

export const readToken = z.object({
  id,
  name: z.string(),
  grants: z.array(
    z.object({
      zoneId: z.string(),
      zone: z.string(),
      filter: z.string().optional(),
      columns: z
        .array(z.object({ name: z.string(), treatment: z.enum(TREATMENTS) }))
        .readonly()
        .optional(),
    }),
  ),
  createdBy: z.string(),
  createdAt: time,
  revokedAt: time.nullable(),
  reads: z.int(),
  lastReadAt: time.nullable(),
  fault: z.string().nullable().meta({ description: "Why its last read failed. Its reader is not told." }),
});
