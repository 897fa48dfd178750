import { z } from "zod";

export const SEARCH_SIDES = ["name", "value"] as const;

export const searchOptions = z.strictObject({
  within: z
    .enum(["everything", "names", "values"])
    .default("everything")
    .meta({
      title: "Look in",
      description: "Names are those of tables and columns, with a database's comments on them.",
      labels: { everything: "Names and values", names: "Names", values: "Values" },
    }),
  widen: z.boolean().default(true).meta({
    title: "Widen",
    description: "Also find the columns that hold the same kind of values as a matching one, under another name.",
  }),
  certainty: z.number().min(0).max(1).default(0.3).meta({
    title: "Least certainty",
    description: "Weaker matches are passed over. At 0.5, most synonyms and widened columns are.",
    advanced: true,
  }),
});

export type SearchOptions = z.output<typeof searchOptions>;
