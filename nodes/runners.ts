import type { Runner } from "@/engine/runner";

/** Loaded on first use, so that a run pays only for the nodes that it has. */
const RUNNERS: Readonly<Record<string, () => Promise<{ runner: Runner }>>> = {
  // Read
  "read-file": () => import("./read/read-file/run"),
  "read-folder": () => import("./read/read-folder/run"),

  // Match and merge
  "resolve-entities": () => import("./integrate/resolve-entities/run"),
  "match-schemas": () => import("./integrate/match-schemas/run"),
  "map-to-target": () => import("./integrate/map-to-target/run"),
  "golden-record": () => import("./integrate/golden-record/run"),
  "evaluate-matches": () => import("./integrate/evaluate-matches/run"),

  // Columns

  // Rows

  // Combine and reshape
  sql: () => import("./combine/sql/run"),

  // Check and inspect

  // Write
  "write-file": () => import("./write/write-file/run"),
};

export async function loadRunner(type: string): Promise<Runner> {
  const load = RUNNERS[type];
  if (!load) throw new Error(`This worker has no node type "${type}".`);
  return (await load()).runner;
}
