import { type SettingSchema, variantOf } from "../settings-schema";

/** What the things that settings name are called now. Each function gives the name back if it has no other. */
export interface Renaming {
  /** `table` is given when the setting says which table it means. With no `port`, the column is of any input. */
  column(name: string, place: { readonly port?: string; readonly table?: string }): string;
  table(name: string): string;
  destination(path: string): string;
  /** Told of each piece of SQL that was changed. */
  rewrote?(): void;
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
      return renaming.column(text, { port: widget.port, table });
    case "table":
    case "source":
      return renaming.table(text);
    case "path":
      return widget.pick === "destination" ? renaming.destination(text) : text;
    case "sql":
      return followSql(text, renaming);
    default:
      return text;
  }
}

/** Texts, comments, and the names of types and functions, which are left alone; then quoted names, and bare ones. */
const TOKEN =
  /(?:\b(?:date|time|timestamp|interval)\s*)?'(?:[^']|'')*'|--.*|\/\*[\s\S]*?\*\/|::\s*\w+|\bas\s+\w+\s*(?=\))|[\p{L}_][\p{L}\p{N}_]*\s*\(|\d\w*|"((?:[^"]|"")*)"|([\p{L}_][\p{L}\p{N}_]*)/giu;

function followSql(query: string, renaming: Renaming): string {
  const rewritten = query.replace(
    TOKEN,
    (token: string, quoted: string | undefined, bare: string | undefined, at: number) => {
      const name = quoted?.replaceAll('""', '"') ?? bare;
      if (name === undefined) return token;
      const isTable =
        query[at + token.length] === "." || /\b(from|join)\s+$/i.test(query.slice(Math.max(0, at - 40), at));
      const column = isTable ? name : renaming.column(name, {});
      const renamed = column === name ? renaming.table(name) : column;
      return renamed === name ? token : `"${renamed.replaceAll('"', '""')}"`;
    },
  );
  if (rewritten !== query) renaming.rewrote?.();
  return rewritten;
}
