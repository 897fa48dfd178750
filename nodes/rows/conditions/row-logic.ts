import { kindOf } from "@/core/column-kind";
import { columnNamed } from "@/core/column-problems";
import { UserError } from "@/core/errors";
import type { Column } from "@/core/table";
import { count } from "@/core/words";
import { checkPattern, literalPattern } from "@/engine/pattern";
import { isEmpty } from "@/engine/rows";
import type { RunContext } from "@/engine/runner";
import { ident, joined, raw, type Sql, sql } from "@/engine/sql";
import { checkExpression, runUserSql } from "@/engine/user-sql";
import type { Condition } from "./settings";

/** The rows that a condition or an expression is about. */
export interface Scope {
  readonly rows: Sql;
  readonly columns: readonly Column[];
}

const OPERATORS = { equals: "=", less: "<", "at-most": "<=", greater: ">", "at-least": ">=" };
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const DAY = /^\d{4}-\d\d-\d\d$/;

/** Turns a node's conditions and expressions into SQL. Confine the database to the node's inputs first. */
export class RowLogic {
  /** Whether any expression so far uses the clock or chance. */
  volatile = false;

  constructor(private readonly context: Pick<RunContext, "db" | "warn">) {}

  async expression(text: string, scope: Scope): Promise<{ value: Sql; type: string }> {
    const { db } = this.context;
    const checked = await checkExpression(db, text);
    this.volatile ||= checked.volatile;
    // Beside `_key`, so that a bare sum(x) is refused, and does not fold the table into one row.
    const [, only, ...others] = await runUserSql(db, `The expression ${text}`, () =>
      db.describe(sql`select _key, ${checked.sql} from ${scope.rows}`).catch((error: unknown) => {
        if (!String(error).includes('"_key" must appear in the GROUP BY')) throw error;
        throw new UserError(`${text} sums up many rows. Write "over ()" after the function, or use an Aggregate node.`);
      }),
    );
    if (!only || others.length > 0) throw new UserError("The expression must give one value for each row.");
    return { value: checked.sql, type: only.type };
  }

  /** True or false, never null. A test with "not" in it is the exact opposite of its twin, so an empty cell passes it. */
  async condition(condition: Condition, scope: Scope): Promise<Sql> {
    const test = condition.test === "compare" ? condition.operator : condition.test;
    const holds = sql`coalesce(${await this.affirmed(condition, scope)}, false)`;
    return test.startsWith("not-") ? sql`(not ${holds})` : holds;
  }

  async conditions(conditions: readonly Condition[], match: "all" | "any", scope: Scope): Promise<Sql> {
    const tests: Sql[] = [];
    for (const condition of conditions) tests.push(await this.condition(condition, scope));
    return sql`(${joined(tests, match === "all" ? " and " : " or ")})`;
  }

  private async affirmed(condition: Condition, scope: Scope): Promise<Sql> {
    if (condition.test === "expression") {
      const { value, type } = await this.expression(condition.expression, scope);
      if (type === "BOOLEAN") return value;
      throw new UserError(`${condition.expression} must be true or false for each row, as price > 10 is.`);
    }
    const column = columnNamed(scope, condition.column);
    switch (condition.test) {
      case "empty":
      case "not-empty":
        return isEmpty(ident(column.name));
      case "equals":
      case "not-equals":
        return this.isAmong(column, [condition.value], condition.ignoreCase);
      case "one-of":
      case "not-one-of":
        return this.isAmong(column, condition.values, condition.ignoreCase);
      case "between": {
        const [cell, from, to] = await this.ordered(column, [condition.from, condition.to], scope);
        return sql`${cell} between ${from ?? null} and ${to ?? null}`;
      }
      case "less":
      case "at-most":
      case "greater":
      case "at-least":
        return joined(await this.ordered(column, [condition.value], scope), ` ${OPERATORS[condition.test]} `);
      case "compare":
        return compared(column, condition.operator, columnNamed(scope, condition.other));
      default: {
        const pattern = patternOf(condition.test, condition.value);
        await checkPattern(this.context.db, pattern);
        return sql`regexp_matches(${ident(column.name)}::varchar, ${pattern}, ${condition.ignoreCase ? "i" : "c"})`;
      }
    }
  }

  private async isAmong(column: Column, values: readonly string[], ignoreCase: boolean): Promise<Sql> {
    const given = values.filter((value) => value !== "");
    const operands = await this.operands(column, given);
    const [cell, ...wanted] =
      ignoreCase && column.type === "VARCHAR" ? operands.map((operand) => sql`lower(${operand})`) : operands;
    const found = sql`${cell ?? null} in (${joined(wanted.length > 0 ? wanted : [null])})`;
    return given.length < values.length ? sql`(${found} or ${isEmpty(ident(column.name))})` : found;
  }

  /** As `operands`, but text is compared with a number as a number: nobody means that "9" is greater than 10. */
  private async ordered(column: Column, values: readonly string[], scope: Scope): Promise<[Sql, ...Sql[]]> {
    if (column.type !== "VARCHAR" || !values.every((value) => NUMBER.test(value.trim()))) {
      return this.operands(column, values);
    }
    const cell = ident(column.name);
    const number = sql`if(isfinite(try_cast(${cell} as double)), try_cast(${cell} as double), null)`;
    const strays = await this.context.db.number(
      sql`select count(*) from ${scope.rows} where ${number} is null and not ${isEmpty(cell)}`,
    );
    if (strays > 0) {
      this.context.warn(
        `"${column.name}" is text, and ${count(strays, "cell")} of it could not be compared with a number. Parse the column first.`,
      );
    }
    return [number, ...values.map((value) => sql`${value}::double`)];
  }

  /** The cell, and then each value, in one type. */
  private async operands({ name, type }: Column, values: readonly string[]): Promise<[Sql, ...Sql[]]> {
    const kind = kindOf(type);
    if (kind === "text" || kind === "other")
      return [sql`${ident(name)}::varchar`, ...values.map((value) => sql`${value}`)];
    // A day stands for all of its moments, so "at most 2025-12-31" includes that evening.
    const moment = values.every((value) => DAY.test(value.trim())) ? "DATE" : "TIMESTAMPTZ";
    const shared = raw(kind === "date" ? moment : type);
    const literals: Sql[] = [];
    for (const value of values.map((given) => given.trim())) {
      const literal = sql`try_cast(${value} as ${shared})`;
      const fits =
        kind === "number"
          ? NUMBER.test(value)
          : (kind !== "date" || DAY.test(value.slice(0, 10))) &&
            (await this.context.db.number(sql`select count(${literal})`)) === 1;
      if (!fits) throw new UserError(`"${name}" cannot be compared with "${value}". Write ${EXAMPLES[kind]}.`);
      literals.push(kind === "number" ? raw(`(${value})`) : literal);
    }
    return [sql`${ident(name)}::${shared}`, ...literals];
  }
}

const EXAMPLES = {
  number: "a number, such as 1234.5",
  date: "a date, such as 2025-12-31 or 2025-12-31 14:30",
  time: "a time, such as 14:30",
  boolean: "true or false",
};

function patternOf(test: Condition["test"], value: string): string {
  if (test === "matches" || test === "not-matches") return value;
  return `${test === "starts-with" ? "^" : ""}${literalPattern(value)}${test === "ends-with" ? "$" : ""}`;
}

function compared(column: Column, operator: keyof typeof OPERATORS | "not-equals", other: Column): Sql {
  const isEquality = operator === "equals" || operator === "not-equals";
  const isAlike = kindOf(column.type) === kindOf(other.type);
  if (!isAlike && !isEquality) {
    throw new UserError(`"${column.name}" and "${other.name}" hold different kinds of value. Parse them first.`);
  }
  const sides = [column, other].map(({ name }) => (isAlike ? ident(name) : sql`${ident(name)}::varchar`));
  return joined(sides, isEquality ? " is not distinct from " : ` ${OPERATORS[operator]} `);
}
