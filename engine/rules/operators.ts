import type { Arithmetic, Comparison } from "@/core/rules/expression";
import { raw, type Sql, sql } from "../sql";
import { as, commonKind, isNumber, mismatch, type Value } from "./values";

export function arithmetic(operator: Arithmetic, left: Value, right: Value): Value {
  if (left.kind === "None" || right.kind === "None") return { kind: "None", sql: sql`null` };
  if (!isNumber(left) || !isNumber(right)) return onText(operator, left, right);
  // A power of whole numbers is exact, and so whole, only while its exponent is a small constant.
  const times =
    operator === "**" && right.kind === "int" ? Number(/^(\d)::bigint$/.exec(right.sql.text)?.[1]) : Number.NaN;
  const isFloat =
    operator === "/" || left.kind === "float" || right.kind === "float" || (operator === "**" && Number.isNaN(times));
  const kind = isFloat ? "float" : "int";
  const [a, b] = [as(left, kind), as(right, kind)];
  const divisor = sql`(case when ${b} = 0 then error('it divides by zero') else ${b} end)`;
  // SQL's remainder has the sign of the dividend, and Python's that of the divisor.
  const rest = sql`(${a} % ${divisor})`;
  const wraps = sql`(sign(${rest}) * sign(${b}) < 0)`;
  const results: Record<Arithmetic, Sql> = {
    "+": sql`${a} + ${b}`,
    "-": sql`${a} - ${b}`,
    "*": sql`${a} * ${b}`,
    "/": sql`${a} / ${divisor}`,
    "%": sql`${rest} + if(${wraps}, ${b}, 0)`,
    "//": isFloat ? sql`round((${a} - ${rest}) / ${b}) - ${wraps}::int` : sql`${a} // ${divisor} - ${wraps}::int`,
    "**": isFloat ? sql`pow(${a}, ${b})` : raw([`(${a.text} * 0 + 1)`, ...Array(times || 0).fill(a.text)].join(" * ")),
  };
  return { kind, sql: sql`(${results[operator]})` };
}

function onText(operator: Arithmetic, left: Value, right: Value): Value {
  if (operator === "+" && left.kind === "str" && right.kind === "str")
    return { kind: "str", sql: sql`(${left.sql} || ${right.sql})` };
  throw mismatch(`"${operator}"`, [left, right]);
}

/** For any operator but `in`. An ordering with None is None, where Python would stop. */
export function comparison(operator: Exclude<Comparison, "in" | "not in">, left: Value, right: Value): Value {
  const isEquality = !/[<>]/.test(operator);
  const isNegated = operator === "!=" || operator === "is not";
  const operands = comparable(left, right);
  if (!operands && !isEquality) throw mismatch(`"${operator}"`, [left, right]);
  // In SQL, NaN is the greatest number and equals itself. In Python, every comparison with it is false.
  const greater = operator.startsWith("<") ? right : left;
  const isReal = greater.kind === "float" ? sql` and isnan(${greater.sql}) is not true` : sql``;
  if (operands && !isEquality) {
    return { kind: "bool", sql: sql`(${operands[0]} ${raw(operator)} ${operands[1]}${isReal})` };
  }
  const equal = operands
    ? sql`${operands[0]} is not distinct from ${operands[1]}${right.kind === "float" ? isReal : sql``}`
    : sql`${left.sql} is null and ${right.sql} is null`;
  return { kind: "bool", sql: isNegated ? sql`(not (${equal}))` : sql`(${equal})` };
}

/** There is no other way to write a date, so text is read as one beside a date. */
function comparable(left: Value, right: Value): [Sql, Sql] | undefined {
  const kinds = [left.kind, right.kind];
  if (kinds.includes("date") && kinds.includes("str"))
    return [sql`${left.sql}::timestamptz`, sql`${right.sql}::timestamptz`];
  const kind = commonKind([left, right]);
  return kind && [as(left, kind), as(right, kind)];
}
