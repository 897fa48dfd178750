import { createReadStream } from "node:fs";
import { parse } from "csv-parse";
import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import type { Workbench } from "@/engine/runner";
import { ident, joined, raw, type Sql, sql } from "@/engine/sql";
import { literalGlob } from "@/engine/tables";

type Request = { path: string; file: string; name: string; key?: string; types: "auto" | "text" };

export async function readTable(bench: Workbench, { path, file, name, key, types }: Request): Promise<Table> {
  const rows = file.endsWith(".parquet") ? sql`from read_parquet(${literalGlob(path)})` : await csv(bench, path, types);
  const query = key ? sql`select *, ${name} as _source, ${ident(key)} as _key from (${rows})` : rows;
  return bench.tables.write(query, { name, key });
}

async function csv({ db }: Workbench, path: string, types: Request["types"]): Promise<Sql> {
  const [header]: string[][] = await createReadStream(path)
    .pipe(parse({ bom: true, to: 1 }))
    .toArray();
  if (!header) throw new UserError("The file is empty.");
  const names = header.map((name, index) => name.trim() || `column ${index + 1}`);
  const text = sql`read_csv(${literalGlob(path)}, auto_detect = false, header = true, delim = ',', quote = '"',
    escape = '"', hive_partitioning = false, columns = {${joined(names.map((name) => sql`${name}: 'varchar'`))}})`;
  if (types === "text") return sql`from ${text}`;
  const fits = names.map((name) => {
    const cell = ident(name);
    return sql`case when bool_and(regexp_full_match(${cell}, '0|-?[1-9]\\d{0,14}')) then 'bigint'
      when bool_and(regexp_full_match(${cell}, '-?(0|[1-9]\\d{0,8})(\\.\\d{1,8})?')) then 'double' else 'varchar' end`;
  });
  const [found] = await db.rows<{ types: string[] }>(sql`select [${joined(fits)}] as types from ${text}`);
  const cells = names.map(
    (name, index) => sql`${ident(name)}::${raw(found?.types[index] ?? "varchar")} as ${ident(name)}`,
  );
  return sql`select ${joined(cells)} from ${text}`;
}
