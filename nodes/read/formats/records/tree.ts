import { freeName } from "@/core/table";
import type { Session } from "@/engine/session";
import type { Extract, ExtractedColumn } from "../../extract";
import { checkColumns } from "../../limits";
import { Staging } from "../../staging";

/** A number or a truth value, in the file's own spelling. */
export class Literal {
  constructor(readonly text: string) {}
}

/** A record of JSON or XML. Maps keep their keys in order, even those that look like numbers. */
export type Tree = string | Literal | null | Tree[] | Map<string, Tree>;

/** Flattens records into rows. Nested names are joined with dots, and a list stays in one cell, as JSON. */
export class RecordTable {
  private readonly staging: Staging;
  private readonly columns = new Map<string, { readonly index: number; hasStrings: boolean }>();
  private readonly parents = new Set<string>();

  /** `strings` is what a column with a string in it holds: in XML, numbers are strings too. */
  constructor(
    session: Session,
    private readonly strings: "strings" | "text",
  ) {
    this.staging = new Staging(session);
  }

  add(record: Tree): void {
    const cells: (string | null)[] = [];
    if (record instanceof Map) for (const [name, value] of record) this.put(cells, name, value);
    else if (Array.isArray(record))
      for (const [index, value] of record.entries()) this.put(cells, `column_${index + 1}`, value);
    else this.put(cells, "value", record);
    this.staging.add(cells);
  }

  async load(): Promise<Pick<Extract, "rows" | "rowCount" | "columns" | "values"> | undefined> {
    if (this.columns.size === 0) return undefined;
    const columns = [...this.columns].map(
      ([name, { hasStrings }]): ExtractedColumn => ({
        name,
        holds: hasStrings ? this.strings : "numbers",
        optional: this.parents.has(name),
      }),
    );
    const values = this.staging.values(columns.length);
    return { values, rows: await this.staging.load(columns.length), rowCount: this.staging.count, columns };
  }

  private put(cells: (string | null)[], name: string, value: Tree): void {
    if (value instanceof Map) {
      this.parents.add(name);
      for (const [key, inner] of value) this.put(cells, key ? `${name}.${key}` : name, inner);
      return;
    }
    const column = this.columns.get(name) ?? { index: this.columns.size, hasStrings: false };
    checkColumns(this.columns.set(name, column).size);
    if (cells[column.index] !== undefined) {
      this.put(cells, freeName(name, [name]), value);
      return;
    }
    if (value instanceof Literal) cells[column.index] = value.text;
    else cells[column.index] = Array.isArray(value) ? toJson(value) : value;
    if (value && !(value instanceof Literal)) column.hasStrings = true;
  }
}

function toJson(tree: Tree): string {
  if (tree instanceof Literal) return tree.text;
  if (Array.isArray(tree)) return `[${tree.map(toJson).join(",")}]`;
  if (!(tree instanceof Map)) return JSON.stringify(tree);
  return `{${[...tree].map(([name, value]) => `${JSON.stringify(name)}:${toJson(value)}`).join(",")}}`;
}
