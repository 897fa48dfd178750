import type { Zone } from "@/core/zones";

/** The zones that a run of the node filled, or found as they should be. */
export type ZoneReport = { readonly zones: readonly Pick<Zone, "name" | "storage">[] };
