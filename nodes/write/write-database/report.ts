import type { WriteOutcome } from "@/core/database-write";

/** One outcome for each table. The server undoes one by passing its `undo` to `undoWrite`. */
export type WriteDatabaseReport = { readonly connection: string; readonly writes: readonly WriteOutcome[] };
