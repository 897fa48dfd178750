import type { ExportFormat } from "@/core/export-formats";
import type { Table } from "@/core/table";
import type { Session } from "../session";
import { idents, sql } from "../sql";
import { AS_PARQUET } from "../tables";
import { writeDelimited } from "./delimited";
import { type Exported, type ExportOptions, exportedColumns } from "./export";
import { writeJson } from "./json";
import { writeWorkbook } from "./workbook";

/** Writes a stored table to `file`, whatever that file's own extension. */
export async function writeTableFile(
  session: Session,
  table: Table,
  format: ExportFormat,
  file: string,
  options: ExportOptions = {},
): Promise<Exported> {
  const rows = session.tables.from(table);
  const columns = exportedColumns(table, options);
  switch (format) {
    case "csv":
      return writeDelimited(session, rows, columns, file, options);
    case "tsv":
      return writeDelimited(session, rows, columns, file, { ...options, delimiter: "\t" });
    case "xlsx":
      await writeWorkbook(session, [table], file, options);
      break;
    case "json":
    case "jsonl":
      await writeJson(session, rows, columns, file, format === "json" ? "array" : "lines");
      break;
    case "parquet":
      await session.db.run(sql`
        copy (select ${idents(columns.map(({ name }) => name))} from ${rows})
        to ${file} (${AS_PARQUET}, use_tmp_file false)`);
  }
  return { neutralised: 0 };
}
