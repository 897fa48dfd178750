import type { Callee } from "@/core/rules/expression";
import { joined, raw, type Sql, sql } from "../sql";
import { alike, as, isNumber, type Kind, mismatch, strict, truthOf, type Value } from "./values";

/** What Python's `strip` takes for white space. */
const SPACES =
  " \t\n\r\v\f\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";

type Builtin = (given: readonly [Value, ...Value[]], name: string) => Value;

/** A function whose arguments must all be of one sort. */
function taking(sort: "number" | "str" | "date", gives: Kind, build: (...given: Sql[]) => Sql): Builtin {
  return (given, name) => {
    const fits = (value: Value): boolean =>
      value.kind === "None" || (sort === "number" ? isNumber(value) : value.kind === sort);
    if (!given.every(fits)) throw mismatch(`"${name}"`, given);
    const kind = sort === "number" ? "float" : sort;
    return { kind: gives, sql: sql`(${build(...given.map((value) => as(value, kind)))})` };
  };
}

function extreme(sqlName: string): Builtin {
  return (given, name) => {
    const { kind, each } = alike(given, `"${name}"`);
    return { kind, sql: strict(each, sql`${raw(sqlName)}(${joined(each)})`) };
  };
}

function stripping(sqlName: string): Builtin {
  return taking("str", "str", (text, characters = sql`${SPACES}`) => sql`${raw(sqlName)}(${text}, ${characters})`);
}

/** A whole number stays as it is, since a double cannot hold every one. */
function toWhole(build: (number: Sql) => Sql): Builtin {
  const ofFloat = taking("number", "int", (number) => sql`${build(number)}::bigint`);
  return (given, name) => (given[0].kind === "int" ? given[0] : ofFloat(given, name));
}

/** Halves go to the even neighbour. With digits, `printf` rounds the exact binary value, as Python does. */
function round(given: readonly [Value, ...Value[]], name: string): Value {
  const [value, digits] = given;
  if (!digits) return toWhole((number) => sql`round_even(${number}, 0)`)(given, name);
  const places = as(digits, "int");
  const rounded = taking(
    "number",
    "float",
    (number) =>
      sql`if(${places} >= 0, printf('%.' || greatest(${places}, 0) || 'f', ${number})::double, round_even(${number}, ${places}::int))`,
  )([value], name);
  return value.kind === "float" ? rounded : { kind: "int", sql: as(rounded, "int") };
}

function int([value]: readonly [Value, ...Value[]], name: string): Value {
  if (value.kind === "date") throw mismatch(`"${name}"`, [value]);
  const whole = {
    float: sql`trunc(${value.sql})`,
    str: sql`if(regexp_matches(${value.sql}, '[.A-Za-z]'), error('"' || ${value.sql} || '" is not a whole number'), ${value.sql})`,
  };
  return {
    kind: "int",
    sql: sql`(${value.kind === "float" || value.kind === "str" ? whole[value.kind] : value.sql})::bigint`,
  };
}

function str([value]: readonly [Value, ...Value[]]): Value {
  const text =
    value.kind === "bool" ? sql`case ${value.sql} when true then 'True' when false then 'False' end` : as(value, "str");
  return { kind: "str", sql: sql`coalesce(${text}, 'None')` };
}

export const BUILTINS: Readonly<Record<Callee, Builtin>> = {
  abs: (given, name) =>
    given[0].kind === "int"
      ? { kind: "int", sql: sql`abs(${given[0].sql})` }
      : taking("number", "float", (number) => sql`abs(${number})`)(given, name),
  bool: ([value]) => ({ kind: "bool", sql: truthOf(value) }),
  float: ([value]) => ({ kind: "float", sql: as(value, "float") }),
  int,
  len: taking("str", "int", (text) => sql`length(${text})`),
  max: extreme("greatest"),
  min: extreme("least"),
  round,
  str,
  "math.ceil": toWhole((number) => sql`ceil(${number})`),
  "math.exp": taking("number", "float", (number) => sql`exp(${number})`),
  "math.floor": toWhole((number) => sql`floor(${number})`),
  "math.log": taking(
    "number",
    "float",
    (number) => sql`if(${number} <= 0, error('it takes the logarithm of ' || ${number}), ln(${number}))`,
  ),
  "math.sqrt": taking(
    "number",
    "float",
    (number) => sql`if(${number} < 0, error('it takes the root of ' || ${number}), sqrt(${number}))`,
  ),
  endswith: taking("str", "bool", (text, end) => sql`ends_with(${text}, ${end})`),
  isdigit: taking("str", "bool", (text) => sql`regexp_full_match(${text}, '\\p{Nd}+')`),
  lower: taking("str", "str", (text) => sql`lower(${text})`),
  lstrip: stripping("ltrim"),
  replace: taking("str", "str", (text, old, by) => sql`replace(${text}, ${old}, ${by})`),
  rstrip: stripping("rtrim"),
  startswith: taking("str", "bool", (text, start) => sql`starts_with(${text}, ${start})`),
  strip: stripping("trim"),
  upper: taking("str", "str", (text) => sql`upper(replace(${text}, 'ß', 'SS'))`),
  year: taking("date", "int", (date) => sql`year(${date})`),
  month: taking("date", "int", (date) => sql`month(${date})`),
  day: taking("date", "int", (date) => sql`day(${date})`),
};
