import { z } from "zod";

export const FORMATS = [
  "delimited",
  "workbook",
  "json",
  "jsonl",
  "xml",
  "parquet",
  "sqlite",
  "turtle",
  "rdf-xml",
] as const;
export type Format = (typeof FORMATS)[number];

/** What a file's extension suggests. Its first bytes have the last word. */
export const FORMAT_OF_EXTENSION: Readonly<Record<string, Format>> = {
  csv: "delimited",
  tsv: "delimited",
  tab: "delimited",
  psv: "delimited",
  txt: "delimited",
  dat: "delimited",
  // Many systems give this extension to plain text. A real Excel 97 file is known by its first bytes.
  xls: "delimited",
  xlsx: "workbook",
  xlsm: "workbook",
  json: "json",
  jsonl: "jsonl",
  ndjson: "jsonl",
  xml: "xml",
  parquet: "parquet",
  sqlite: "sqlite",
  sqlite3: "sqlite",
  db: "sqlite",
  ttl: "turtle",
  nt: "turtle",
  rdf: "rdf-xml",
  owl: "rdf-xml",
};

/** The value of `delimiter` for a file of one column, and of `quote` for a file that quotes nothing. */
export const NONE = "none";

export const types = z
  .enum(["auto", "text"])
  .default("auto")
  .meta({
    title: "Types",
    description: "A column gets a type only when every value fits and nothing is lost.",
    labels: { auto: "Detect", text: "Every cell as written" },
  });

export const dateOrder = z
  .enum(["dmy", "mdy", "ymd"])
  .optional()
  .meta({
    title: "Order in dates",
    description: "How to read a date such as 03/04/2024 when the file does not show which way it goes.",
    labels: { dmy: "Day first", mdy: "Month first", ymd: "Year first" },
    advanced: true,
  });
export type DateOrder = NonNullable<z.output<typeof dateOrder>>;

export const decimal = z
  .enum(["point", "comma"])
  .optional()
  .meta({
    title: "Decimal mark",
    description: "How to read a number such as 1.234 when the file does not show which way it goes.",
    labels: { point: "Point: 1,234.5", comma: "Comma: 1.234,5" },
    advanced: true,
  });
export type DecimalMark = NonNullable<z.output<typeof decimal>>;

const columnSetting = z.strictObject({
  name: z.string().min(1).meta({ title: "Column", description: "Its name in the file." }),
  rename: z.string().min(1).optional().meta({ title: "New name", description: "What to call it from here on." }),
  type: z.enum(["text", "number", "date"]).optional().meta({
    title: "Type",
    description: "A value that does not fit fails the node. A number may then have leading zeros or a plus sign.",
  }),
  dateOrder,
  decimal,
});
export type ColumnSetting = z.output<typeof columnSetting>;

function rare<T extends z.ZodType>(
  schema: T,
  title: string,
  description: string,
  labels?: Record<string, string>,
): z.ZodOptional<T> {
  return schema.optional().meta({ title, description, advanced: true, ...(labels && { labels }) });
}

/** Everything that is otherwise detected. */
export const overrides = {
  sheet: rare(z.string().min(1), "Sheet", "The sheet of a workbook, or the table of a SQLite file."),
  format: rare(z.enum(FORMATS), "Format", "What the file holds, whatever its name.", {
    delimited: "Delimited text",
    workbook: "Excel workbook",
    json: "JSON",
    jsonl: "JSON Lines",
    xml: "XML",
    parquet: "Parquet",
    turtle: "RDF in Turtle",
    "rdf-xml": "RDF/XML",
    sqlite: "SQLite",
  }),
  encoding: rare(z.string().min(1), "Encoding", "Such as `utf-8`, `windows-1252`, `utf-16le` or `shift_jis`."),
  delimiter: rare(z.string().min(1).max(4), "Separator", "What stands between cells, or `none` for one column."),
  quote: rare(z.enum(['"', "'", NONE]), "Quote", "What encloses a cell that holds a separator or a line end."),
  escaping: rare(z.enum(["doubled", "backslash"]), "Quote inside a cell", "How it is written.", {
    doubled: 'Doubled: ""',
    backslash: 'After a backslash: \\"',
  }),
  headerLine: rare(z.int().min(0).max(10_000), "Header line", "Where the column names start, or 0 if there are none."),
  headerRows: rare(z.int().min(1).max(10), "Header rows", "How many rows the column names take."),
  lastLine: rare(z.int().min(1), "Last line", "Where the table ends. No row up to it is taken for a footnote."),
  shortRows: rare(z.enum(["reject", "pad"]), "Short rows", "What becomes of a row with too few cells.", {
    reject: "Send to rejects",
    pad: "Fill with empty cells",
  }),
  records: rare(z.string().min(1), "Records", "Where they are in JSON or XML, such as `/data/items`; `/` is the top."),
  dateOrder,
  decimal,
  columns: rare(z.array(columnSetting), "Columns", "Names and types of single columns."),
  expect: rare(z.array(z.string()), "Expected columns", "The node warns when the file's columns are not these."),
};

export type ReadOptions = z.output<z.ZodObject<typeof overrides>> & { readonly types: z.output<typeof types> };

export const seriesMode = z.enum(["snapshots", "changes", "additions"]).meta({
  title: "The files are",
  description: "How dated files of one source add up.",
  labels: {
    snapshots: "Snapshots: the latest file counts",
    changes: "Changes: the latest row for each key counts",
    additions: "Additions: every row counts",
  },
});
export type SeriesMode = z.output<typeof seriesMode>;

export const dateColumn = rare(z.string().min(1), "Date column", "A new column for the date of each row's file.");

export const REJECT_COLUMNS = [
  { name: "line", type: "BIGINT" },
  { name: "reason", type: "VARCHAR" },
  { name: "text", type: "VARCHAR" },
] as const;
