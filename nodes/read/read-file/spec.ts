import { z } from "zod";
import { defineNode, type FileSelection } from "@/core/node";
import { columnOf, withWidget } from "@/core/settings";
import { UPLOADS } from "@/core/uploads";
import { dateColumn, overrides, REJECT_COLUMNS, seriesMode, types } from "../settings";

export const readFileNode = defineNode({
  type: "read-file",
  title: "Read file",
  family: "read",
  summary: "Reads a table from CSV or other delimited text, Excel, JSON, XML, Parquet, SQLite or RDF.",
  details:
    "The format, encoding, separator, header and types are detected, and each can be set instead. A path with `*` in it, and `series`, make one source of dated files. See [Files](files.md).",
  version: 3,
  role: "source",
  inputs: {},
  outputs: {
    table: { kind: "table", description: "The file's rows." },
    rejects: { kind: "table", description: "The rows that could not be parsed, each with its line and the reason." },
  },
  settings: z.strictObject({
    path: withWidget({ kind: "path", pick: "file" }).meta({
      title: "File",
      description: "A file or, for a series, a pattern such as `exports/crm-*.csv`.",
    }),
    name: z.string().min(1).optional().meta({
      title: "Name",
      description: "The source's name, by which its records are known from run to run. By default, the file's.",
    }),
    key: columnOf("table").optional().meta({
      title: "Key column",
      description: "Names each record, so that it keeps its answers and its entity when its other cells change.",
    }),
    types,
    series: seriesMode.optional().meta({ ...seriesMode.meta(), title: "Dated files", advanced: true }),
    dateColumn,
    ...overrides,
  }),
  reads: ({ path, series }) => (series ? patternSelection(path) : { kind: "file", path }),
  columns: (_, { path, series }) => ({
    outputs: { rejects: series ? [{ name: "file", type: "VARCHAR" }, ...REJECT_COLUMNS] : REJECT_COLUMNS },
    problems:
      path.includes("*") && !series
        ? [
            {
              setting: ["series"],
              message: "The path is a pattern, so say whether its files are snapshots, changes or additions.",
            },
          ]
        : [],
  }),
});

/** Splits a pattern before the first part that has a wildcard. */
function patternSelection(pattern: string): FileSelection {
  const prefix = pattern.startsWith(UPLOADS) ? UPLOADS : "";
  const rest = pattern.slice(prefix.length);
  const wildcard = rest.search(/[*?[{]/);
  const end = rest.lastIndexOf("/", wildcard < 0 ? undefined : wildcard) + 1;
  return { kind: "folder", path: prefix + rest.slice(0, end) || ".", include: [rest.slice(end)], exclude: [] };
}
