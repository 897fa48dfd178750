import { UserError } from "@/core/errors";
import { parseLambda } from "@/core/rules/parse-lambda";
import type { Rule } from "@/core/rules/rule";
import { isOrigin } from "@/core/table";
import type { Database } from "../database";
import { ident, joined, type Sql, sql } from "../sql";
import { runUserSql } from "../user-sql";
import { compile, compileTest, type Scope } from "./compile";
import { resolveCall } from "./procedures";
import { fold } from "./reduce";
import { columnIn, numbered, PLACE, type Relation } from "./relation";
import { cellValue } from "./values";

/** A rule over some relations, as one more. Nothing is computed, so a chain of rules runs as one query. */
export async function applyRule(
  db: Database,
  name: string,
  rule: Rule,
  inputs: readonly Relation[],
): Promise<Relation> {
  try {
    return await runUserSql(db, "It", async () => {
      if (rule.type !== "procedure") return applyLambda(db, name, rule, await combined(db, inputs));
      const { procedure, given } = resolveCall(rule.function);
      const [first = await combined(db, inputs), ...others] = procedure.separate ? inputs : [];
      return described(db, procedure.query([first, ...others], given, name));
    });
  } catch (error) {
    throw error instanceof UserError ? new UserError(`The ${rule.type} "${name}": ${error.message}`) : error;
  }
}

async function applyLambda(db: Database, name: string, rule: Rule, input: Relation): Promise<Relation> {
  const body = parseLambda(rule.function, rule.type === "reduce");
  const scope: Scope = {
    column(wanted) {
      const column = columnIn(input, wanted);
      return cellValue(ident(column.name), column.type);
    },
  };
  if (rule.type === "filter") return { ...input, rows: sql`(from ${input.rows} where ${compileTest(body, scope)})` };
  const into = rule.into ?? name;
  if (isOrigin(into.toLowerCase())) throw new UserError(`A column cannot be called "${into}".`);
  if (rule.type === "reduce") {
    return described(
      db,
      sql`select ${fold(body, rule.initial, input, scope)} as ${ident(into)}, ${name} as _source, 'all' as _key`,
    );
  }
  const added = sql`${compile(body, scope).sql} as ${ident(into)}`;
  const isNew = !input.columns.some((column) => column.name.toLowerCase() === into.toLowerCase());
  return described(
    db,
    isNew
      ? sql`select * exclude (_source, _key), ${added}, _source, _key from ${input.rows}`
      : sql`select * replace (${added}) from ${input.rows}`,
  );
}

/** Several inputs as one: rows of the same origin become one row with the columns of all, and the others are stacked. */
export async function combined(db: Database, inputs: readonly Relation[]): Promise<Relation> {
  const [first, second] = inputs;
  if (!first) throw new UserError("No table arrived.");
  if (!second) return first;
  const stack = (select: (input: Relation, turn: number) => Sql): Sql =>
    joined(inputs.map(select), " union all by name ");
  const { columns } = await described(
    db,
    stack(({ rows }) => sql`from ${rows}`),
  );
  const placed = stack(
    (input, turn) => sql`select * replace ([${turn}, ${PLACE}] as ${PLACE}) from ${numbered(input)}`,
  );
  const cells = columns.map(({ name }) => sql`arg_min(${ident(name)}, ${PLACE}) as ${ident(name)}`);
  const rows = sql`(select ${joined(cells)}, _source, _key from (${placed}) group by _source, _key order by min(${PLACE}))`;
  return { rows, columns };
}

async function described(db: Database, query: Sql): Promise<Relation> {
  const columns = await db.describe(query);
  if (columns.filter(({ name }) => isOrigin(name)).length !== 2) throw new UserError("Its rows lack _source or _key.");
  return { rows: sql`(${query})`, columns: columns.filter(({ name }) => !isOrigin(name)) };
}
