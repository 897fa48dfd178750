import { z } from "zod";
import { columnOf } from "@/core/settings";

export const wantedSize = z.int().min(1).optional().meta({
  title: "Rows wanted",
  description: "Leave it empty for all the rows that there are.",
});

export function identifyingColumns(port: string): z.ZodDefault<z.ZodArray<z.ZodString>> {
  return z.array(columnOf(port)).default([]).meta({
    title: "One row for each",
    description: "Columns that identify a thing. Of rows that agree on them, only the best is kept.",
    advanced: true,
  });
}
