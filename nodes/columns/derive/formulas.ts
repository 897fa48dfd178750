import { type ColumnKind, isFloatType } from "@/core/column-kind";
import { columnNamed, kindProblems } from "@/core/column-problems";
import { UserError } from "@/core/errors";
import { count } from "@/core/words";
import { commonType } from "@/engine/common-type";
import { isEmpty } from "@/engine/rows";
import type { RunContext } from "@/engine/runner";
import { ident, idents, joined, raw, type Sql, sql } from "@/engine/sql";
import type { RowLogic, Scope } from "../../rows/conditions/row-logic";
import type { Formula } from "./settings";

export interface FormulaScope extends Scope, Pick<RunContext, "db" | "warn"> {
  readonly position: Sql;
  readonly logic: RowLogic;
}

type Of<Kind> = Extract<Formula, { kind: Kind }>;

const SIGNS = { add: "+", subtract: "-", multiply: "*", divide: "/" };

export async function formulaSql(formula: Formula, scope: FormulaScope): Promise<Sql> {
  switch (formula.kind) {
    case "expression":
      return (await scope.logic.expression(formula.expression, scope)).value;
    case "arithmetic":
      return arithmetic(formula, scope);
    case "combine":
      return sql`nullif(concat_ws(${formula.separator}, ${joined(formula.columns.map(filled))}), '')`;
    case "rules":
      return rules(formula, scope);
    case "constant":
      return sql`nullif(${formula.value}, '')::varchar`;
    case "first-filled": {
      const holdings = formula.columns.map((name) => ({ ...columnNamed(scope, name), rows: scope.rows }));
      const type = raw(await commonType(scope.db, holdings));
      return sql`coalesce(${joined(formula.columns.map((name) => sql`${filled(name)}::${type}`))})`;
    }
    case "date-part":
      return datePart(ofKind("date", formula.column, scope), formula.part);
    case "days-between":
      return sql`date_diff('day', ${ofKind("date", formula.from, scope)}::date, ${ofKind("date", formula.to, scope)}::date)`;
    case "fill-down":
      return sql`last_value(${filled(formula.column)} ignore nulls) ${soFar(formula.within, scope)}`;
    case "running-total":
      return sql`sum(${ofKind("number", formula.column, scope)}) ${soFar(formula.within, scope)}`;
    case "row-number":
      return sql`row_number() ${soFar(formula.within, scope)}`;
  }
}

function filled(column: string): Sql {
  return sql`if(${isEmpty(ident(column))}, null, ${ident(column)})`;
}

/** Checked here and not before the run, because a formula above may have changed the column's type. */
function ofKind(kind: ColumnKind, column: string, { columns }: Scope): Sql {
  const [problem] = kindProblems({ name: "", columns }, column, kind, []);
  if (problem) throw new UserError(problem.message);
  return ident(column);
}

function soFar(within: readonly string[], { position }: FormulaScope): Sql {
  const group = within.length > 0 ? sql`partition by ${idents(within)}` : sql``;
  return sql`over (${group} order by ${position} rows unbounded preceding)`;
}

async function arithmetic(
  { name, column, operator, by, decimals }: Of<"arithmetic">,
  scope: FormulaScope,
): Promise<Sql> {
  const left = widened(column, scope);
  let right = by.kind === "column" ? widened(by.column, scope) : sql`${by.number}`;
  if (operator === "divide") {
    const zeros = await scope.db.number(sql`select count(${left}) from ${scope.rows} where ${right} = 0`);
    if (zeros > 0) scope.warn(`"${name}" is empty in ${count(zeros, "row")}, where it would divide by zero.`);
    right = sql`nullif(${right}, 0)`;
  }
  const result = sql`(${left} ${raw(SIGNS[operator])} ${right})`;
  return decimals === undefined ? result : sql`round(${result}, ${decimals})`;
}

/** DuckDB keeps a result in its operands' type, where the product of two small integers can overflow. */
function widened(column: string, scope: Scope): Sql {
  const { type } = columnNamed(scope, column);
  const cell = ofKind("number", column, scope);
  if (isFloatType(type) || type === "UBIGINT") return cell;
  return sql`${cell}::${raw(type.startsWith("DECIMAL") ? type.replace(/\d+/, "38") : "BIGINT")}`;
}

async function rules({ name, rules: given, otherwise }: Of<"rules">, scope: FormulaScope): Promise<Sql> {
  const branches: Sql[] = [];
  for (const { when, value } of given) {
    branches.push(sql`when ${await scope.logic.conditions(when, "all", scope)} then ${value || null}`);
  }
  const existing = scope.columns.some((column) => column.name === name) ? sql`${ident(name)}::varchar` : null;
  return sql`(case ${joined(branches, " ")} else ${otherwise === undefined ? existing : otherwise || null} end)::varchar`;
}

function datePart(date: Sql, part: Of<"date-part">["part"]): Sql {
  if (part === "date") return sql`${date}::date`;
  if (part === "year-month") return sql`strftime(${date}, '%Y-%m')`;
  return sql`date_part(${part === "weekday" ? "isodow" : part}, ${date})::bigint`;
}
