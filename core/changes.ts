import type { OutputPort } from "./node";
import type { Column } from "./table";

/** The output named `changes` of a node that changes cells. The grid shows before and after from it. */
export const CHANGES_PORT = {
  kind: "table",
  description: "A row for each changed cell: its record, its column, what it held before and after, and why.",
} as const satisfies OutputPort;

export const CHANGES_COLUMNS: readonly Column[] = ["source", "key", "column", "before", "after", "reason"].map(
  (name) => ({ name, type: "VARCHAR" }),
);
