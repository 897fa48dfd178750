import { z } from "zod";
import { EXPORT_EXTENSIONS, exportFormatOf } from "@/core/export-formats";
import { defineNode } from "@/core/node";
import { withWidget } from "@/core/settings";

/** In a path, this stands for each table's name. */
export const TABLE_PLACEHOLDER = "{table}";

const extensions = EXPORT_EXTENSIONS.map((extension) => `.${extension}`).join(", ");

export const writeFileNode = defineNode({
  type: "write-file",
  title: "Write file",
  family: "write",
  summary: "Writes a table as CSV, Excel, JSON, JSON Lines or Parquet.",
  details:
    "The file appears whole or not at all, and the one that it replaces is kept. Several tables go to one workbook, a sheet each, or to a file each when the path holds `{table}`. See [Files](files.md).",
  version: 1,
  role: "sink",
  inputs: { table: { kind: "tables", description: "The table, or tables, to write." } },
  outputs: {},
  settings: z.strictObject({
    path: withWidget({ kind: "path", pick: "destination" })
      .refine((path) => exportFormatOf(path) !== undefined, `The file's name must end in one of ${extensions}.`)
      .meta({ title: "File", description: `Its extension gives the format: ${extensions}.` }),
    withOrigin: z.boolean().default(false).meta({
      title: "Write each row's origin",
      description: "Adds the columns `_source` and `_key`.",
    }),
    forMachines: z.boolean().default(false).meta({
      title: "For a program, not a spreadsheet",
      description:
        "Writes every cell of a CSV file exactly as it is. Otherwise text that a spreadsheet would run gets an apostrophe before it, and a file with accents gets the byte order mark that Excel needs.",
    }),
    delimiter: z
      .enum([",", ";", "|"])
      .default(",")
      .meta({
        title: "Separator",
        description: "Between the cells of a CSV file.",
        labels: { ",": "Comma", ";": "Semicolon", "|": "Bar" },
        advanced: true,
      }),
  }),
  writes: ({ path }) => (path.includes(TABLE_PLACEHOLDER) ? undefined : path),
});
