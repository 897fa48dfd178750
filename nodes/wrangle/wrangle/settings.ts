import { z } from "zod";
import { questionBudget } from "@/core/settings";
import { matchSchemas } from "../../integrate/match-schemas/spec";
import { targetColumns } from "../define-target/settings";
import { prioritiesOn } from "../quality/settings";
import { identifyingColumns, wantedSize } from "../select-mappings/settings";
import { tuneSettings } from "../self-tune/settings";
import { dataContext } from "../tie-context/settings";

export const wrangleSettings = z.strictObject({
  columns: targetColumns.default([]).meta({
    description: "The columns that you want. With none, they are those of the example rows on `target`.",
  }),
  size: wantedSize,
  priorities: prioritiesOn("table"),
  context: dataContext,
  questions: questionBudget(10).meta({ description: "The most that it asks about matches, and again about repairs." }),
  identifiedBy: identifyingColumns("table"),
  fixed: matchSchemas.settings.shape.fixed.meta({ advanced: true }),
  threshold: z.number().min(0.05).max(0.95).optional().meta({
    title: "Match threshold",
    description: "Leave it empty to have it tuned.",
    advanced: true,
  }),
  support: z.int().min(2).optional().meta({
    title: "Rule support",
    description: "The fewest rows that a rule must speak about. Leave it empty to have it tuned.",
    advanced: true,
  }),
  pick: tuneSettings.shape.pick.meta({ advanced: true }),
});
