import { ident } from "../sql";
import type { Dialect } from "./remote";

function quote(name: string): string {
  return ident(name).text;
}

/** What PostgreSQL and SQLite spell alike. */
export const STANDARD_SQL = {
  quote,
  literal: (text) => `'${text.replaceAll("'", "''")}'`,
  tableOptions: "",
  update: (target, source, on, columns) =>
    `update ${target} as t set ${columns.map((name) => `${name} = s.${name}`).join(", ")} from ${source} as s where ${on}`,
  remove: (target, condition) => `delete from ${target} as t where ${condition}`,
  rename: (schema, moves) => moves.map(([from, to]) => `alter table ${schema}.${from} rename to ${to}`),
} satisfies Partial<Dialect>;
