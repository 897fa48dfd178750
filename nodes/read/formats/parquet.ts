import { messageOf, UserError } from "@/core/errors";
import { cellText } from "@/engine/formats/export";
import type { Session } from "@/engine/session";
import { ident, joined, sql } from "@/engine/sql";
import { literalGlob } from "@/engine/tables";
import { cell, type Extract, type Sheet } from "../extract";
import { checkColumns } from "../limits";
import type { ReadOptions } from "../settings";

export async function openParquet(path: string, { db }: Session): Promise<Sheet[]> {
  const file = sql`read_parquet(${literalGlob(path)}, hive_partitioning = false)`;
  const columns = await db.describe(sql`from ${file}`).catch(refuse);
  checkColumns(columns.length);

  async function extract({ types, columns: settings = [] }: ReadOptions): Promise<Extract> {
    const retyped = new Set(settings.filter(({ type }) => type).map(({ name }) => name));
    const asText = (name: string): boolean => types === "text" || retyped.has(name);
    const cells = columns.map(
      (column, index) =>
        sql`${asText(column.name) ? sql`nullif(${cellText(column)}, '')` : ident(column.name)} as ${cell(index)}`,
    );
    // Hashing reads every page, so that damage shows here, where it can be blamed on the file.
    const rowCount = await db.number(sql`select count(*), max(hash(*columns(*))) from ${file}`).catch(refuse);
    return {
      rows: sql`(select ${joined(cells)} from ${file})`,
      rowCount,
      columns: columns.map(({ name, type }) => ({
        name,
        holds: !asText(name) ? "typed" : type === "VARCHAR" ? "strings" : "numbers",
      })),
      detected: { format: "parquet" },
      rawLines: [],
      notes: [],
      warnings: [],
    };
  }
  return [{ extract, header: async () => columns.map(({ name }) => name) }];
}

function refuse(error: unknown): never {
  if (/^(Out of Memory|INTERRUPT)/i.test(messageOf(error))) throw error;
  throw new UserError("It is not a Parquet file, or is damaged or cut short.", { cause: error });
}
