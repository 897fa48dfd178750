import type { ArrivalStatus, ArrivalWay } from "@/core/landing";
import type { Db } from "./client";
import type { ArrivalModel } from "./generated/models";
import { newId } from "./projects";

export type { LandingSourceModel as LandingSource } from "./generated/models";

export type Arrival = Omit<ArrivalModel, "status" | "via" | "bytes"> & {
  readonly status: ArrivalStatus;
  readonly via: ArrivalWay;
  readonly bytes: number;
};

export function toArrival(row: ArrivalModel): Arrival {
  return { ...row, status: row.status as ArrivalStatus, via: row.via as ArrivalWay, bytes: Number(row.bytes) };
}

/** Stamps a file whose bytes are safely kept. The studio's worker takes it from here. */
export async function recordArrival(
  db: Db,
  stamp: Pick<Arrival, "source" | "name" | "via" | "checksum" | "bytes" | "signature"> & { sighting?: string },
): Promise<Arrival> {
  return toArrival(await db.arrival.create({ data: { ...stamp, id: newId(), status: "landed" } }));
}

/** The oldest first. */
export async function arrivalsIn(db: Db, source: string, statuses: readonly ArrivalStatus[]): Promise<Arrival[]> {
  const where = { source, status: { in: [...statuses] } };
  return (await db.arrival.findMany({ where, orderBy: { arrivedAt: "asc" } })).map(toArrival);
}
