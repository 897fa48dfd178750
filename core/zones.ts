import { z } from "zod";
import type { Digest } from "./json";
import type { Rule } from "./rules/rule";
import type { Column, Table } from "./table";

export const sourceName = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,59}$/, "Use up to 60 lower-case letters, digits, hyphens and underscores");

export const zoneName = z
  .string()
  .min(1)
  .max(300)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, "A zone's name cannot hold control characters");

/** One version of one file in the raw zone. */
export type RawVersion = {
  /** The id of the arrival that brought it. */
  readonly arrival: string;
  readonly name: string;
  readonly checksum: Digest;
  readonly bytes: number;
  /** When its batch was taken, in ISO form. */
  readonly takenAt: string;
};

/** Rows that are yet to be computed: a query over stored tables, or else the one table, and then the rules in turn. */
export type ZoneDefinition = {
  readonly tables: readonly Table[];
  readonly query?: string;
  readonly rules: readonly Rule[];
};

export const ZONE_STORAGE = ["files", "database", "virtual"] as const;

export type ZoneStorage = (typeof ZONE_STORAGE)[number];

/** A use-case zone. The definition of a materialised one is just its stored table. */
export type Zone = {
  /** Tokens go by this, so they do not reach a later zone that takes a deleted one's name. */
  readonly id: string;
  readonly name: string;
  readonly storage: ZoneStorage;
  readonly definition: ZoneDefinition;
  readonly columns: readonly Column[];
  readonly database?: { readonly connection: string; readonly schema?: string };
  /** The project and the step that fill it. */
  readonly project: string;
  readonly step: string;
  /** The digest of all that it was made from. */
  readonly basis: Digest;
  /** When it last changed, in ISO form. */
  readonly changedAt: string;
};

/** Zones and raw files are named without regard to letter case. */
export function folded(name: string): string {
  return name.normalize().toLowerCase();
}
