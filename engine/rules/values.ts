import { isIntegerType, kindOf } from "@/core/column-kind";
import { UserError } from "@/core/errors";
import { joined, raw, type Sql, sql } from "../sql";

/** A Python type. Any value may also be None, which is null. */
export type Kind = "bool" | "int" | "float" | "str" | "date" | "None";

export type Value = { readonly kind: Kind; readonly sql: Sql };

const SQL_TYPES = { bool: "boolean", int: "bigint", float: "double", str: "varchar" } as const;
const NUMBERS: readonly Kind[] = ["bool", "int", "float"];

/** A cell, given its column's DuckDB type. */
export function cellValue(cell: Sql, type: string): Value {
  const kind = kindOf(type);
  if (kind === "date") return { kind, sql: cell };
  const python = kind === "boolean" ? "bool" : kind !== "number" ? "str" : isIntegerType(type) ? "int" : "float";
  return { kind: python, sql: as({ kind: "None", sql: cell }, python) };
}

export function isNumber({ kind }: Value): boolean {
  return NUMBERS.includes(kind);
}

export function as(value: Value, kind: Kind): Sql {
  return value.kind === kind || kind === "date" || kind === "None"
    ? value.sql
    : sql`(${value.sql})::${raw(SQL_TYPES[kind])}`;
}

/** The one type that can hold all of these, if there is one. */
export function commonKind(values: readonly Value[]): Kind | undefined {
  const kinds = [...new Set(values.map(({ kind }) => kind).filter((kind) => kind !== "None"))];
  if (kinds.length <= 1) return kinds[0] ?? "None";
  return kinds.every((kind) => NUMBERS.includes(kind))
    ? NUMBERS.findLast((kind) => kinds.includes(kind as never))
    : undefined;
}

/** These values, brought to one type. `what` says who needs that. */
export function alike(values: readonly Value[], what: string): { kind: Kind; each: Sql[] } {
  const kind = commonKind(values);
  if (!kind) throw mismatch(what, values);
  return { kind, each: values.map((value) => as(value, kind)) };
}

export function mismatch(what: string, values: readonly Value[]): UserError {
  const hint = values.some(({ kind }) => kind === "str") ? " Convert with float(), int() or str()." : "";
  return new UserError(`${what} cannot take ${values.map(({ kind }) => kind).join(" and ")}.${hint}`);
}

/** Python's truthiness: None, zero and empty text are false. It is never null. */
export function truthOf({ kind, sql: value }: Value): Sql {
  const tests = {
    bool: value,
    int: sql`${value} <> 0`,
    float: sql`${value} <> 0`,
    str: sql`${value} <> ''`,
    date: sql`${value} is not null`,
    None: sql`false`,
  };
  return sql`coalesce(${tests[kind]}, false)`;
}

/** `value`, or None if any of `parts` is. */
export function strict(parts: readonly Sql[], value: Sql): Sql {
  return sql`(case when ${joined(
    parts.map((part) => sql`${part} is not null`),
    " and ",
  )} then ${value} end)`;
}
