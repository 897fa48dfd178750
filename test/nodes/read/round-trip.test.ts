import { join } from "node:path";
import Sqlite from "better-sqlite3";
import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { EXPORT_EXTENSIONS } from "@/core/export-formats";
import { columnNames } from "@/core/table";
import { writeTableFile } from "@/engine/formats/write-table-file";
import { type Session, withDatabase } from "@/engine/session";
import { ident, joined, sql } from "@/engine/sql";
import { readOneTable } from "@/nodes/read/read-tables";
import type { ReadOptions } from "@/nodes/read/settings";
import { Lab } from "../../support/lab";

const RUNS = { numRuns: 30 };
const AWKWARD = [
  ...",;|\t\"'\\ \n\r#=<&\0",
  "\r\n",
  '""',
  "_x0041_",
  "007",
  "1.10",
  "null",
  "\uFEFF",
  "😀",
  "e\u0301",
  "]]>",
];
const text = fc.string({
  unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "binary", minLength: 1, maxLength: 1 })),
  minLength: 1,
  maxLength: 6,
});

type Cells = (string | null)[];
type TextTable = { names: string[]; rows: Cells[] };

/** Without the documented losses: blank rows, empty text, and names that need tidying. */
const tables: fc.Arbitrary<TextTable> = fc
  .uniqueArray(fc.stringMatching(/^[a-zé]([a-z ,;"'.]?[a-z]){0,3}$/), { minLength: 1, maxLength: 4 })
  .chain((names) =>
    fc.record({
      names: fc.constant(names),
      rows: fc.array(
        fc
          .array(fc.option(text), { minLength: names.length, maxLength: names.length })
          .filter((cells) => cells.some((cell) => cell?.trim())),
        { minLength: 1, maxLength: 6 },
      ),
    }),
  );

type Writer = (table: TextTable, session: Session) => Promise<{ path: string; options?: Partial<ReadOptions> }>;

function readsBack<More>(lab: Lab, more: fc.Arbitrary<More>, writer: (more: More) => Writer) {
  return withDatabase(lab.store, (session) =>
    fc.assert(
      fc.asyncProperty(tables, more, async (table, extra) => {
        const { path, options } = await writer(extra)(table, session);
        const read = await readOneTable({ name: path, path, digest: "" }, {}, { types: "text", ...options }, session);
        // As JSON, because the driver drops a byte order mark from the start of a string.
        const stored = await session.db.rows<{ cells: string }>(
          sql`select to_json([*columns(* exclude (_source, _key))]) as cells from ${session.tables.from(read.table)}`,
        );
        expect({ names: columnNames(read.table), rows: stored.map(({ cells }) => JSON.parse(cells)) }).toEqual(table);
      }),
      RUNS,
    ),
  );
}

test.each(EXPORT_EXTENSIONS)("any table of text written as %s reads back the same, with no settings", (format) => {
  const lab = new Lab();
  return readsBack(lab, fc.constantFrom(",", ";", "|"), (delimiter) => async ({ names, rows }, session) => {
    const values = joined(rows.map((cells) => sql`(${joined(cells.map((cell) => sql`${cell}::varchar`))})`));
    const table = await session.tables.write(
      sql`from (values ${values}) as t(${joined(names.map((name) => ident(name)))})`,
      { name: "t" },
    );
    const path = join(lab.folder, `t.${format}`);
    await writeTableFile(session, table, format, path, { forMachines: true, delimiter });
    return { path };
  });
});

test("so does delimited text in any dialect and encoding", () => {
  const lab = new Lab();
  const dialects = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t", "|", " ", "::"),
    quote: fc.constantFrom('"' as const, "'" as const),
    escaping: fc.constantFrom("doubled" as const, "backslash" as const),
    end: fc.constantFrom("\n", "\r\n", "\r"),
    encoding: fc.constantFrom("utf-8", "utf-16le", "utf-16be"),
  });
  return readsBack(lab, dialects, ({ end, encoding, ...dialect }) => async ({ names, rows }) => {
    const { delimiter, quote, escaping } = dialect;
    const escaped = (cell: string) =>
      escaping === "doubled"
        ? cell.replaceAll(quote, quote + quote)
        : cell.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`);
    const lines = [names, ...rows].map((cells) =>
      cells.map((cell) => (cell === null ? "" : quote + escaped(cell) + quote)).join(delimiter),
    );
    return { path: lab.file("t.csv", iconv.encode(`\uFEFF${lines.join(end)}`, encoding)), options: dialect };
  });
});

test("so does SQLite", () => {
  const lab = new Lab();
  return readsBack(lab, fc.constant(null), () => async ({ names, rows }) => {
    const path = lab.file("t.db", "");
    const database = new Sqlite(path).exec(`create table t (${names.map((name) => ident(name).text)})`);
    for (const cells of rows) database.prepare(`insert into t values (${names.map(() => "?")})`).run(cells);
    database.close();
    return { path };
  });
});
