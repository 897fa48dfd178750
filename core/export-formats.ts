/** The formats that a table can be written in, by file extension. */
export const EXPORT_FORMATS = {
  csv: { title: "CSV", mediaType: "text/csv; charset=utf-8" },
  tsv: { title: "Tab-separated text", mediaType: "text/tab-separated-values; charset=utf-8" },
  xlsx: { title: "Excel workbook", mediaType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet" },
  json: { title: "JSON", mediaType: "application/json" },
  jsonl: { title: "JSON Lines", mediaType: "application/jsonl" },
  parquet: { title: "Parquet", mediaType: "application/vnd.apache.parquet" },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

export const EXPORT_EXTENSIONS = Object.keys(EXPORT_FORMATS) as [ExportFormat, ...ExportFormat[]];

/** The format that a path's extension names. */
export function exportFormatOf(path: string): ExportFormat | undefined {
  return EXPORT_EXTENSIONS.find((extension) => path.toLowerCase().endsWith(`.${extension}`));
}
