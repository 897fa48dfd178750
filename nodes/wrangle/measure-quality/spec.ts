import { z } from "zod";
import { defineNode } from "@/core/node";
import { SCORE_COLUMNS } from "../quality/report";
import { prioritiesOn } from "../quality/settings";

export const measureQuality = defineNode({
  type: "measure-quality",
  title: "Measure quality",
  family: "wrangle",
  summary: "Scores a table on your criteria, weighted by which matter more.",
  details:
    "Each criterion scores from 0 to 1, and the last row, `overall`, is their weighted sum. The weights come from " +
    "pairwise comparisons, and comparisons that contradict each other are pointed out. Reference and master data " +
    'are tied to the table by column name; "Tie data context" renames theirs.',
  version: 2,
  inputs: {
    table: { kind: "table", description: "The table to score." },
    reference: { kind: "tables", optional: true, description: "Complete lists of right values." },
    master: { kind: "tables", optional: true, description: "Rows that are right, though others may be too." },
    feedback: { kind: "table", optional: true, description: 'The marks that "Select mappings" has collected.' },
  },
  outputs: { scores: { kind: "table", description: "A row for each criterion, and one for all together." } },
  settings: z.strictObject({ priorities: prioritiesOn("table") }),
  columns: () => ({ outputs: { scores: SCORE_COLUMNS } }),
});
