import { z } from "zod";
import { columnOf, withWidget } from "@/core/settings";

export const ROLES = {
  reference: "Reference: right and complete",
  master: "Master: right, not complete",
  example: "Examples: only to show formats",
} as const;

export type Role = keyof typeof ROLES;

const tie = z
  .strictObject({
    column: columnOf("reference").meta({ title: "Column" }),
    target: z
      .string()
      .min(1)
      .optional()
      .meta({ title: "Target column", description: "Leave it empty to leave the column out." }),
  })
  .meta({ title: "Tie" });

/** What the user says of the tables on the input `reference`. */
export const dataContext = z
  .array(
    z
      .strictObject({
        table: withWidget({ kind: "table", port: "reference" }).meta({ title: "Table" }),
        role: z
          .enum(Object.keys(ROLES) as Role[])
          .default("reference")
          .meta({ title: "Role", labels: ROLES }),
        ties: z.array(tie).default([]).meta({ title: "Ties" }),
      })
      .meta({ title: "Table" }),
  )
  .default([])
  .meta({
    title: "Data context",
    description:
      "A table that is not listed is reference data, and a column that is not tied here is tied by matching.",
  });
