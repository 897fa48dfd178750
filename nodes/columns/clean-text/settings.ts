import { z } from "zod";
import { columnOf } from "@/core/settings";

const replacement = z.strictObject({
  find: z.string().min(1).meta({ title: "Find" }),
  replace: z
    .string()
    .default("")
    .meta({ title: "Replace with", description: "After a pattern, \\1 is its first group." }),
  match: z
    .enum(["anywhere", "cell", "pattern"])
    .default("anywhere")
    .meta({
      title: "Match",
      labels: { anywhere: "Anywhere in the cell", cell: "The whole cell", pattern: "As a regular expression" },
    }),
  ignoreCase: z.boolean().default(false).meta({ title: "Ignore letter case" }),
});

export const cleanTextSettings = z.strictObject({
  columns: z
    .array(columnOf("table"))
    .default([])
    .meta({ title: "Columns", description: "Leave it empty for every text column but the key." }),
  invisible: z.boolean().default(true).meta({
    title: "Remove invisible characters",
    description: "Control codes and zero-width spaces. Accented letters are also brought to one Unicode form.",
  }),
  spaces: z
    .enum(["tidy", "one-line", "trim", "keep"])
    .default("tidy")
    .meta({
      title: "Spaces",
      labels: {
        tidy: "Trim, and make each run of spaces one",
        "one-line": "The same, and line breaks become spaces",
        trim: "Only trim the ends",
        keep: "Leave as they are",
      },
    }),
  replacements: z
    .array(replacement)
    .max(200)
    .default([])
    .meta({ title: "Find and replace", description: "Applied in order." }),
  remove: z
    .array(
      z.enum(["accents", "punctuation", "digits", "letters", "spaces"]).meta({
        labels: {
          accents: "Accents on Latin letters",
          punctuation: "Punctuation and symbols",
          digits: "Digits",
          letters: "Letters",
          spaces: "All spaces",
        },
      }),
    )
    .default([])
    .meta({ title: "Remove" }),
  letterCase: z
    .enum(["keep", "lower", "upper", "title", "sentence"])
    .default("keep")
    .meta({
      title: "Letter case",
      labels: {
        keep: "Leave as it is",
        lower: "lower",
        upper: "UPPER",
        title: "Title Case",
        sentence: "Sentence case",
      },
    }),
  padTo: z.int().min(1).max(100).optional().meta({
    title: "Pad with zeros to this length",
    description: "For codes that lost their leading zeros. Only cells that are all digits are padded.",
    advanced: true,
  }),
});

export type CleanTextSettings = z.output<typeof cleanTextSettings>;
