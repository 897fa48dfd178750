/** A piece of SQL. Only this module makes one, so a plain string can never be taken for code. */
export class Sql {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  get text(): string {
    return this.#text;
  }
}

export type SqlValue = Sql | string | number | bigint | boolean | null;

/** Builds SQL. Each `${value}` that is not itself `Sql` becomes a literal. */
export function sql(parts: TemplateStringsArray, ...values: readonly SqlValue[]): Sql {
  return new Sql(parts.reduce((text, part, index) => text + toText(values[index - 1] ?? null) + part));
}

/** A quoted name: `ident("a", "b c")` is `"a"."b c"`. */
export function ident(...names: readonly string[]): Sql {
  return new Sql(names.map((name) => `"${name.replaceAll('"', '""')}"`).join("."));
}

/** Text that is SQL already, such as a type name that DuckDB gave us. Never pass it a user's text unchecked. */
export function raw(text: string): Sql {
  return new Sql(text);
}

export function joined(values: readonly SqlValue[], separator = ", "): Sql {
  return new Sql(values.map(toText).join(separator));
}

export function idents(names: readonly string[]): Sql {
  return joined(names.map((name) => ident(name)));
}

function toText(value: SqlValue): string {
  if (value instanceof Sql) return value.text;
  if (typeof value === "string") return stringLiteral(value);
  if (typeof value === "number" && !Number.isFinite(value)) return `'${value}'::double`;
  // In brackets, so that `a -${-1}` does not start a comment.
  return (typeof value === "number" || typeof value === "bigint") && value < 0 ? `(${value})` : String(value);
}

function stringLiteral(value: string): string {
  const pieces = value.split("\0").map((piece) => `'${piece.replaceAll("'", "''")}'`);
  return pieces.length === 1 ? pieces.join("") : `(${pieces.join(" || chr(0) || ")})`;
}
