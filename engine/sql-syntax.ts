import { UserError } from "@/core/errors";
import type { Database } from "./database";
import { sql } from "./sql";

/** The fields that we read, of any node of the tree that `json_serialize_sql` gives. */
export interface Syntax {
  readonly type?: unknown;
  readonly class?: string;
  readonly function_name?: string;
  readonly function?: Syntax;
  readonly arguments?: readonly Syntax[];
  readonly column_names?: readonly string[];
  readonly using_columns?: readonly string[];
  readonly exclude_list?: readonly string[];
  readonly modifiers?: readonly Syntax[];
  readonly select_list?: readonly Syntax[];
  readonly from_table?: Syntax;
  readonly where_clause?: Syntax;
  readonly table_name?: string;
  readonly alias?: string;
  readonly column_name_alias?: readonly string[];
  readonly ref_type?: string;
  readonly sample?: { readonly seed: number };
}

type Parsed =
  | { error: false; statements: { node: Syntax }[] }
  | { error: true; error_type: string; error_message: string; position?: string };

/** One SELECT, as DuckDB's own parser reads it. `form` is what the user calls it. */
export async function parse(db: Database, text: string, form: "query" | "expression"): Promise<Syntax> {
  if (text.includes("\0")) throw new UserError(`The ${form} holds a NUL character. Remove it.`);
  const [row] = await db.rows<{ tree: string }>(sql`select json_serialize_sql(${text}, skip_null := true) as tree`);
  const parsed = JSON.parse(row?.tree ?? "") as Parsed;
  if (parsed.error && parsed.error_type === "parser") {
    const line = text.slice(0, Number(parsed.position ?? 0)).split("\n").length;
    throw new UserError(`The ${form} cannot be read${line > 1 ? `, on line ${line}` : ""}: ${parsed.error_message}.`);
  }
  const [only, ...others] = parsed.error ? [] : parsed.statements;
  if (only && others.length === 0) return only.node;
  if (form === "expression") throw new UserError("Write one expression, such as price * quantity.");
  throw new UserError(
    "The query must be one SELECT statement. A PIVOT counts as one when it lists its values: ON year IN (2024, 2025).",
  );
}

/** Every node of a tree, but for those that `enter` turns down and all below them. */
export function* descend(value: unknown, enter: (node: Syntax) => boolean = () => true): Generator<Syntax> {
  if (typeof value !== "object" || value === null || !enter(value)) return;
  if (!Array.isArray(value)) yield value;
  for (const child of Object.values(value)) yield* descend(child, enter);
}
