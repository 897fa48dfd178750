import { z } from "zod";
import { columnOf, withWidget } from "@/core/settings";
import { condition } from "../../rows/conditions/settings";

const wanted = z.strictObject({
  table: withWidget({ kind: "table", port: "tables" })
    .optional()
    .meta({ title: "Table", description: "Left empty, any table that has the column." }),
  column: columnOf("tables").meta({ title: "Column" }),
  as: z.string().min(1).optional().meta({
    title: "Name",
    description: "Entries with one name feed one column, the earlier first.",
  }),
});
export type Wanted = z.output<typeof wanted>;

export const enrichSettings = z.strictObject({
  columns: z.array(wanted).default([]).meta({
    title: "Wanted columns",
    description: "Left empty, every column of the tables on the paths.",
  }),
  conditions: z.array(condition).default([]).meta({
    title: "Filter",
    description: "Conditions on the result's columns. A row is kept if it meets them all.",
  }),
  merge: z.boolean().default(true).meta({
    title: "Merge rows from different paths",
    description:
      "Two rows become one if they start at the same record, nothing conflicts, and neither has another match.",
    advanced: true,
  }),
});
export type EnrichSettings = z.output<typeof enrichSettings>;

export function outputName({ column, as }: Wanted): string {
  return as ?? column;
}
