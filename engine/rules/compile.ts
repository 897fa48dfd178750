import { UserError } from "@/core/errors";
import type { Expression } from "@/core/rules/expression";
import { joined, raw, type Sql, sql } from "../sql";
import { BUILTINS } from "./functions";
import { arithmetic, comparison } from "./operators";
import { alike, as, isNumber, mismatch, truthOf, type Value } from "./values";

/** Some operators repeat their operands, so nesting them multiplies the SQL. */
const LONGEST_SQL = 300_000;

/** What the names in a function stand for. */
export interface Scope {
  column(name: string): Value;
  readonly total?: Value;
}

/** An expression's value in SQL, with Python's meaning. */
export function compile(expression: Expression, scope: Scope): Value {
  const value = translate(expression, scope);
  checkLength(value.sql.text.length);
  return value;
}

function checkLength(characters: number): void {
  if (characters > LONGEST_SQL) throw new UserError("It is too intricate. Split it into several steps.");
}

/** Whether an expression is true. Here the operands of `and` and `or` need not be of one type. */
export function compileTest(expression: Expression, scope: Scope): Sql {
  if (expression.is !== "and" && expression.is !== "or") return truthOf(compile(expression, scope));
  const tests = expression.of.map((operand) => compileTest(operand, scope));
  // SQL works out its own AND in any order. CASE keeps `x.n and 1 / x.n` from dividing by zero.
  const stops = tests.map((test) =>
    expression.is === "or" ? sql`when ${test} then true` : sql`when not ${test} then false`,
  );
  return sql`(case ${joined(stops, " ")} else ${expression.is === "and"} end)`;
}

function translate(expression: Expression, scope: Scope): Value {
  const value = (operand: Expression): Value => compile(operand, scope);
  switch (expression.is) {
    case "literal":
      return literal(expression.value);
    case "number":
      return /^\d+$/.test(expression.digits)
        ? { kind: "int", sql: sql`${BigInt(expression.digits)}::bigint` }
        : { kind: "float", sql: sql`${expression.digits}::double` };
    case "column":
      return scope.column(expression.name);
    case "total":
      return scope.total ?? literal(null);
    case "list":
      throw new UserError('A list can only follow "in".');
    case "not":
      return { kind: "bool", sql: sql`(not ${compileTest(expression.of[0], scope)})` };
    case "negative":
      return arithmetic("*", { kind: "int", sql: sql`${-1}::bigint` }, value(expression.of[0]));
    case "and":
    case "or":
      return shortCircuit(expression.is, expression.of.map(value));
    case "arithmetic":
      return arithmetic(expression.operator, value(expression.of[0]), value(expression.of[1]));
    case "comparison": {
      const {
        operator,
        of: [left, right],
      } = expression;
      if (operator !== "in" && operator !== "not in") return comparison(operator, value(left), value(right));
      const isIn = membership(value(left), right.is === "list" ? right.of.map(value) : value(right));
      return { kind: "bool", sql: operator === "in" ? isIn : sql`(not ${isIn})` };
    }
    case "if": {
      const [test, ...branches] = expression.of;
      const {
        kind,
        each: [yes = null, no = null],
      } = alike(branches.map(value), '"if" and "else"');
      return { kind, sql: sql`(case when ${compileTest(test, scope)} then ${yes} else ${no} end)` };
    }
    case "call":
      return BUILTINS[expression.callee](expression.of.map(value) as [Value, ...Value[]], expression.callee);
    case "index":
    case "slice":
      return piece(expression.of.map(value) as [Value, Value, Value?]);
  }
}

export function literal(value: string | boolean | null): Value {
  return { kind: value === null ? "None" : typeof value === "string" ? "str" : "bool", sql: sql`${value}` };
}

/** `and` and `or` give one of their operands, not a truth value. */
function shortCircuit(word: "and" | "or", operands: readonly Value[]): Value {
  const { kind, each } = alike(operands, `"${word}"`);
  const stops = operands
    .slice(0, -1)
    .map(
      (operand, index) => sql`when ${raw(word === "and" ? "not " : "")}${truthOf(operand)} then ${each[index] ?? null}`,
    );
  return { kind, sql: sql`(case ${joined(stops, " ")} else ${each.at(-1) ?? null} end)` };
}

function membership(item: Value, whole: Value | readonly Value[]): Sql {
  if (!("kind" in whole)) {
    checkLength(item.sql.text.length * whole.length);
    return sql`(${joined([false, ...whole.map((each) => comparison("==", item, each).sql)], " or ")})`;
  }
  if (item.kind !== "str" || whole.kind !== "str") throw mismatch('"in"', [item, whole]);
  return sql`contains(${whole.sql}, ${item.sql})`;
}

/** A character or a slice of text. Places count from 0, and negative ones from the end. */
function piece([text, from, to]: [Value, Value, Value?]): Value {
  const bounds = to ? [from, to] : [from];
  if (
    text.kind !== "str" ||
    bounds.some((bound) => bound.kind === "float" || !(isNumber(bound) || bound.kind === "None"))
  ) {
    throw mismatch('"[ ]"', [text, ...bounds]);
  }
  const length = sql`length(${text.sql})`;
  const place = (bound: Value): Sql => sql`(${as(bound, "int")} + if(${as(bound, "int")} < 0, ${length}, 0))`;
  if (!to)
    return {
      kind: "str",
      sql: sql`if(${place(from)} between 0 and ${length} - 1, substring(${text.sql}, ${place(from)} + 1, 1), null)`,
    };
  const [start, end] = [sql`greatest(coalesce(${place(from)}, 0), 0)`, sql`coalesce(${place(to)}, ${length})`];
  return { kind: "str", sql: sql`substring(${text.sql}, ${start} + 1, greatest(${end} - ${start}, 0))` };
}
