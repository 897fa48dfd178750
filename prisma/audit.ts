import type { Db } from "./client";

/** Puts a name to a deed that leaves no record of its own. `deed` follows the name: `deleted the zone "staff"`. */
export async function audit({ db, person }: { readonly db: Db; readonly person: string }, deed: string): Promise<void> {
  await db.auditEntry.create({ data: { person, deed } });
}
