import { type SettingSchema, variantOf } from "../settings-schema";

/** What the things that settings name are called now. Each function gives the name back if it has no other. */
export interface Renaming {
  /** `table` is given when the setting says which table it means. With no `port`, the column is of any input. */
  column?(name: string, place: { readonly port?: string; readonly table?: string }): string;
  table(name: string): string;
  /** A value of `_source`. By default it follows the table of that name. */
  source?(name: string): string;
  destination?(path: string): string;
  /** Told of each piece of SQL that was changed. */
  rewrote?(): void;
  /** If given, SQL in which a table's old or new name also means something else is left alone, and this is told. */
  ambiguous?(table: string): void;
}

/** Those of the followed settings that are not what they were. */
export function changedSettings(config: Readonly<Record<string, unknown>>, followed: unknown): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(followed as object).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(config[name]),
    ),
  );
}

/** Settings with the columns, tables and destinations that they name renamed, in SQL too. */
export function followNames(schema: SettingSchema, value: unknown, renaming: Renaming, table?: string): unknown {
  if (typeof value === "string") return followText(schema, value, renaming, table);
  if (Array.isArray(value)) return value.map((item) => followNames(schema.items ?? {}, item, renaming, table));
  if (typeof value !== "object" || value === null) return value;
  const { properties = {} } = variantOf(schema, value) ?? schema;
  const entries = Object.entries(value);
  const [, named] = entries.find(([name]) => properties[name]?.widget?.kind === "table") ?? [];
  const about = typeof named === "string" ? named : table;
  return Object.fromEntries(
    entries.map(([name, inner]) => [name, followNames(properties[name] ?? {}, inner, renaming, about)]),
  );
}

function followText({ widget }: SettingSchema, text: string, renaming: Renaming, table?: string): string {
  switch (widget?.kind) {
    case "column":
      return renaming.column?.(text, { port: widget.port, table }) ?? text;
    case "table":
      return renaming.table(text);
    case "source":
      return (renaming.source ?? renaming.table)(text);
    case "path":
      return (widget.pick === "destination" && renaming.destination?.(text)) || text;
    case "sql":
      return followSql(text, renaming, widget.form === "query");
    default:
      return text;
  }
}

/** Texts, comments, and the names of types and functions, which are left alone; then quoted names, and bare ones. */
const TOKEN =
  /(?:\b(?:date|time|timestamp|interval)\s*)?'(?:[^']|'')*'|--.*|\/\*[\s\S]*?\*\/|::\s*\w+|\bas\s+\w+\s*(?=\))|[\p{L}_][\p{L}\p{N}_]*\s*\(|\d\w*|"((?:[^"]|"")*)"|([\p{L}_][\p{L}\p{N}_]*)/giu;

const NAME = String.raw`(?:"(?:[^"]|"")*"|[\p{L}\p{N}_]+)`;
/** What stands before a table: FROM or JOIN, and any others of a list. `is distinct from` and `extract(day from` take values. */
const BEFORE_TABLE = new RegExp(
  String.raw`(?<!\bdistinct\s+|\b(?:extract|trim|substring)\s*\([^()]*)\b(?:from|join)\s+(?:${NAME}(?:\s+(?:as\s+)?${NAME})?\s*,\s*)*$`,
  "iu",
);
const LOOK_BACK = 400;

function followSql(query: string, renaming: Renaming, hasTables: boolean): string {
  const tables = new Map<string, string>();
  /** In lower case, the names that stay as they are. */
  const kept = new Set<string>();
  const rewritten = query.replace(
    TOKEN,
    (token: string, quoted: string | undefined, bare: string | undefined, at: number) => {
      const name = quoted?.replaceAll('""', '"') ?? bare;
      if (name === undefined) return token;
      const isTable =
        query[at + token.length] === "." || BEFORE_TABLE.test(query.slice(Math.max(0, at - LOOK_BACK), at));
      const renamed = isTable ? renaming.table(name) : (renaming.column?.(name, {}) ?? name);
      if (renamed === name) kept.add(name.toLowerCase());
      else if (isTable) tables.set(name, renamed);
      return renamed === name ? token : `"${renamed.replaceAll('"', '""')}"`;
    },
  );
  const [clashing] = [...tables].find((names) => names.some((name) => kept.has(name.toLowerCase()))) ?? [];
  // A table can also stand where it is not looked for, such as after a subquery.
  const missed = hasTables && tables.size === 0 ? [...kept].find((name) => renaming.table(name) !== name) : undefined;
  const unclear = clashing ?? missed;
  if (unclear !== undefined && renaming.ambiguous) {
    renaming.ambiguous(unclear);
    return query;
  }
  if (rewritten !== query) renaming.rewrote?.();
  return rewritten;
}
