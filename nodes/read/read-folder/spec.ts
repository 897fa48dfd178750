import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnOf, withWidget } from "@/core/settings";
import {
  dateColumn,
  dateOrder,
  decimal,
  FORMAT_OF_EXTENSION,
  overrides,
  REJECT_COLUMNS,
  seriesMode,
  types,
} from "../settings";

const text = (name: string): { name: string; type: string } => ({ name, type: "VARCHAR" });

export const SKIPPED_COLUMNS = [text("file"), text("reason")];

const series = z.strictObject({
  name: z.string().min(1).meta({ title: "Name", description: "The table that the files become." }),
  pattern: z.string().min(1).meta({ title: "Pattern", description: "Such as `crm-*.csv`." }),
  mode: seriesMode,
  dateColumn,
});

const fileSettings = z.strictObject({
  file: z.string().min(1).meta({ title: "File", description: "A path inside the folder, or a pattern." }),
  types: types
    .unwrap()
    .optional()
    .meta({ ...types.meta() }),
  ...overrides,
  sheet: overrides.sheet.meta({
    title: "Sheet",
    description: "Applies these settings to one sheet, even a hidden one.",
    advanced: true,
  }),
});
export type FileSettings = z.output<typeof fileSettings>;

export const readFolderNode = defineNode({
  type: "read-folder",
  title: "Read folder",
  family: "read",
  summary: "Reads every table in a folder and its subfolders.",
  details:
    "Each file, and each sheet of a workbook, becomes a table named after it. A file that cannot be read is listed with the reason, and does not stop the others. Only new and changed files are read again. See [Files](files.md).",
  version: 2,
  role: "source",
  stateful: true,
  inputs: {},
  outputs: {
    tables: { kind: "tables", description: "A table for each file, sheet or series." },
    rejects: { kind: "table", description: "The rows that could not be parsed, each with its table, file and line." },
    skipped: { kind: "table", description: "The files that gave no table, and why." },
  },
  settings: z.strictObject({
    path: withWidget({ kind: "path", pick: "folder" }).meta({
      title: "Folder",
      description: "Subfolders are read too.",
    }),
    include: z.array(z.string().min(1)).min(1).default(["**"]).meta({
      title: "Include",
      description: "Patterns for the files to read: `*.csv` in the folder itself, `**/*.csv` at any depth.",
    }),
    exclude: z.array(z.string().min(1)).default([]).meta({
      title: "Exclude",
      description: "Patterns for the files to leave alone, such as `output/**`.",
    }),
    keys: z
      .record(withWidget({ kind: "table", port: "tables" }).meta({ title: "Table" }), columnOf("tables"))
      .default({})
      .meta({
        title: "Key columns",
        description:
          "For each table, the column that names its records, so that they keep their answers when they change.",
      }),
    types,
    series: z.array(series).default([]).meta({
      title: "Dated files",
      description: "Makes one table of the files that match a pattern, such as twelve monthly exports.",
      advanced: true,
    }),
    dateOrder,
    decimal,
    files: z.array(fileSettings).default([]).meta({
      title: "Settings for some files",
      description: "Overrides what is detected. Where several entries match a file, the later one wins.",
      advanced: true,
    }),
  }),
  reads: ({ path, include, exclude, files }) => ({
    kind: "folder",
    path,
    include,
    exclude,
    extensions: [
      ...Object.keys(FORMAT_OF_EXTENSION),
      ...[...include, ...files.map(({ file }) => file)].flatMap(extensionNamed),
    ],
  }),
  columns: () => ({
    outputs: { rejects: [text("table"), text("file"), ...REJECT_COLUMNS], skipped: SKIPPED_COLUMNS },
  }),
});

/** Naming an extension in a pattern asks for such files to be read, however unusual it is. */
function extensionNamed(pattern: string): string[] {
  return /\.(\w+?)(\.gz)?$/.exec(pattern.toLowerCase())?.slice(1, 2) ?? [];
}
