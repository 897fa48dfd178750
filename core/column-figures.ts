import { z } from "zod";

const bin = z.object({
  least: z.string().meta({ description: "The least value that falls in the bin; empty if none does." }),
  greatest: z.string(),
  rows: z.number(),
});

/** What is counted of a column. */
export const columnFigures = z.object({
  column: z.string(),
  rows: z.number(),
  nulls: z.number(),
  empty: z.number().meta({ description: "Cells that hold text of no length." }),
  distinct: z.number(),
  least: z.string().nullable(),
  greatest: z.string().nullable(),
  mean: z.number().nullable(),
  commonest: z.array(z.object({ value: z.string(), rows: z.number() })),
  bins: z.array(bin).meta({ description: "For numbers and times: bins of equal width, from least to greatest." }),
});

export type ColumnFigures = z.infer<typeof columnFigures>;
