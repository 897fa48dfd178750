import { z } from "zod";

export const WRITE_MODES = ["create", "replace", "append", "upsert"] as const;

export type WriteMode = (typeof WRITE_MODES)[number];

/** Names one write to a database, so that it can be undone. */
export const writeReceipt = z.strictObject({
  connection: z.string(),
  schema: z.string(),
  table: z.string(),
  stamp: z.string(),
});

export type WriteReceipt = z.output<typeof writeReceipt>;

/** What a write did to a table. If it had been done before, the counts and the time are those of that occasion. */
export type WriteOutcome = {
  readonly table: string;
  readonly mode: WriteMode;
  /** Whether this run left the table as it was. */
  readonly unchanged: boolean;
  readonly created: boolean;
  readonly inserted: number;
  readonly updated: number;
  readonly deleted: number;
  /** In ISO form; null if nothing ever had to be written. */
  readonly at: string | null;
  /** Null if there is nothing to undo. */
  readonly undo: WriteReceipt | null;
};

/** The kind of event, in the timeline of the run that made a write, that says it was undone. */
export const UNDONE = "undone";
