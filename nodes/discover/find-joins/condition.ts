import { z } from "zod";
import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { folded, unprefixed } from "../fold";
import type { Join } from "./report";

/** As much of a join as says how to make it. */
export type JoinRecipe = Pick<
  Join,
  | "column"
  | "referenced_column"
  | "other_columns"
  | "other_referenced_columns"
  | "comparison"
  | "prefix"
  | "referenced_prefix"
  | "aliases"
>;

/** The text expressions that must be equal, in order: `own` over the alias of `table`, `referenced` over the other's. */
export function joinKeys(join: JoinRecipe, alias: string, referencedAlias: string): { own: Sql[]; referenced: Sql[] } {
  const key = (value: Sql, prefix: string): Sql => {
    if (join.comparison === "prefix") return unprefixed(value, prefix);
    return join.comparison === "exact" ? sql`nullif(${value}::varchar, '')` : folded(value);
  };
  return {
    own: [join.column, ...join.other_columns].map((name) => key(spelledOut(ident(alias, name), join), join.prefix)),
    referenced: [join.referenced_column, ...join.other_referenced_columns].map((name) =>
      key(ident(referencedAlias, name), join.referenced_prefix),
    ),
  };
}

/** The ON clause of a join between two aliases. It is made of equalities, so it runs as a hash join. */
export function joinCondition(join: JoinRecipe, alias: string, referencedAlias: string): Sql {
  const { own, referenced } = joinKeys(join, alias, referencedAlias);
  return joined(
    own.map((key, place) => sql`${key} = ${referenced[place] ?? null}`),
    " and ",
  );
}

function spelledOut(value: Sql, { aliases }: JoinRecipe): Sql {
  const pairs: [string, string][] = JSON.parse(aliases ?? "[]");
  if (pairs.length === 0) return value;
  const [from, to] = [joined(pairs.map(([own]) => own)), joined(pairs.map(([, referenced]) => referenced))];
  return sql`coalesce([${to}][list_position([${from}], ${value}::varchar)], ${value}::varchar)`;
}

const UNSTATED = {
  kind: "foreign-key",
  score: 1,
  other_columns: [],
  other_referenced_columns: [],
  comparison: "exact",
  prefix: "",
  referenced_prefix: "",
  aliases: null,
  containment: 1,
  coverage: 1,
  cardinality: "many-to-one",
  basis: "declared",
  reason: "",
} as const satisfies Partial<Join>;

/** The rows of a `joins` table. One that a person wrote needs only the first four columns. */
export async function readJoins({ db, tables }: Pick<Session, "db" | "tables">, joins: Table): Promise<Join[]> {
  const rows = await db.rows<Record<string, unknown>>(sql`select * exclude (_source, _key) from ${tables.from(joins)}`);
  return rows.map((row) => {
    const stated = Object.entries(row).flatMap(([name, value]) => {
      if (value === null) return [];
      // A list that has been through a CSV file is JSON text.
      if (name.startsWith("other_") && typeof value === "string") return [[name, columnList(name, value)]];
      return [[name, ["score", "containment", "coverage"].includes(name) ? Number(value) : value]];
    });
    return { ...UNSTATED, ...Object.fromEntries(stated) };
  });
}

function columnList(name: string, text: string): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(text));
  } catch {
    throw new UserError(`In the joins, "${name}" holds ${text}. Write a list of columns there, such as ["year"].`);
  }
}
