import type { Declarations } from "@/core/table";
import type { TextRow } from "./remote";

type ForeignKey = { columns: string[]; table: string; referenced: string[] };

/** The declarations of each table, from the rows of a dialect's `declarations`. `rename` gives a table's name here. */
export function declarationsOf(rows: readonly TextRow[], rename: (table: string) => string): Map<string, Declarations> {
  const tables = new Map<string, TextRow[]>();
  for (const row of rows) tables.set(row[0] ?? "", [...(tables.get(row[0] ?? "") ?? []), row]);
  return new Map([...tables].map(([table, own]) => [table, ofTable(own, rename)]));
}

function ofTable(rows: readonly TextRow[], rename: (table: string) => string): Declarations {
  let comment: string | null = null;
  const columnComments: { column: string; comment: string }[] = [];
  const constraints = new Map<string, ForeignKey & { kind: string }>();
  for (const [, kind, name, column, table, other] of rows) {
    if (kind === "comment") {
      if (column) columnComments.push({ column, comment: other ?? "" });
      else comment = other ?? null;
      continue;
    }
    const constraint = constraints.get(`${kind} ${name}`) ?? {
      kind: kind ?? "",
      columns: [],
      table: table ?? "",
      referenced: [],
    };
    constraints.set(`${kind} ${name}`, constraint);
    constraint.columns.push(column ?? "");
    constraint.referenced.push(other ?? "");
  }
  // An index on an expression names no column.
  const ofKind = (kind: string): ForeignKey[] =>
    [...constraints.values()].filter((found) => found.kind === kind && !found.columns.includes(""));
  return {
    comment,
    columnComments,
    keys: [...ofKind("primary"), ...ofKind("unique")].map(({ columns }) => columns),
    foreignKeys: ofKind("foreign").map(({ columns, table, referenced }) => ({
      columns,
      table: rename(table),
      referenced,
    })),
  };
}
