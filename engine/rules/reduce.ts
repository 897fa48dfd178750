import { columnsOf, type Expression, partsOf } from "@/core/rules/expression";
import { ident, joined, raw, type Sql, sql } from "../sql";
import { compile, compileTest, literal, type Scope } from "./compile";
import { arithmetic } from "./operators";
import { columnIn, type Relation } from "./relation";
import { alike, as, cellValue, isNumber, type Value } from "./values";

const ZERO: Value = { kind: "int", sql: sql`0::bigint` };

/** The one value that a reduce folds a relation's rows to, as a subquery. A row for which it gives None is passed over. */
export function fold(body: Expression, initial: string | undefined, relation: Relation, scope: Scope): Sql {
  const start = initialValue(initial);
  const term = termOf(body, scope);
  if (term && isNumber(term) && isNumber(start)) {
    // Adding in order of size gives the same last digits whatever order the rows came in.
    const sum =
      term.kind === "float" ? sql`fsum(${term.sql} order by ${term.sql})` : sql`sum(${as(term, "int")})::bigint`;
    const total = arithmetic("+", start, {
      kind: term.kind === "float" ? "float" : "int",
      sql: sql`coalesce(${sum}, 0)`,
    });
    return sql`(select ${total.sql} from ${relation.rows})`;
  }
  const [total, other, ...more] =
    body.is === "call" ? body.of.toSorted((a, b) => Number(usesTotal(b)) - Number(usesTotal(a))) : [];
  if (
    body.is === "call" &&
    /^m(in|ax)$/.test(body.callee) &&
    total?.is === "total" &&
    other &&
    !usesTotal(other) &&
    more.length === 0
  ) {
    const {
      each: [first = null, each = null],
    } = alike([start, compile(other, scope)], `"${body.callee}"`);
    return sql`(select ${raw(body.callee === "max" ? "greatest" : "least")}(${first}, ${raw(body.callee)}(${each})) from ${relation.rows})`;
  }
  return stepByStep(body, start, relation);
}

function initialValue(initial = "0"): Value {
  const text = initial.trim();
  if (/^(true|false)$/i.test(text)) return literal(text.toLowerCase() === "true");
  if (/^[-+]?\d+$/.test(text)) return { kind: "int", sql: sql`${BigInt(text)}::bigint` };
  return text !== "" && Number.isFinite(Number(text)) ? { kind: "float", sql: sql`${text}::double` } : literal(initial);
}

function usesTotal(expression: Expression): boolean {
  return partsOf(expression).some(({ is }) => is === "total");
}

/** What a row adds to the total, if all that the function does is add. */
function termOf(body: Expression, scope: Scope): Value | undefined {
  if (body.is === "total") return ZERO;
  if (body.is === "if" && !usesTotal(body.of[0])) {
    const [yes, no] = [termOf(body.of[1], scope), termOf(body.of[2], scope)];
    if (!yes || !no) return undefined;
    const { kind, each } = alike([yes, no], '"if" and "else"');
    return {
      kind,
      sql: sql`(case when ${compileTest(body.of[0], scope)} then ${each[0] ?? null} else ${each[1] ?? null} end)`,
    };
  }
  if (body.is !== "arithmetic" || (body.operator !== "+" && body.operator !== "-")) return undefined;
  const [running, added] = body.operator === "+" && usesTotal(body.of[1]) ? [body.of[1], body.of[0]] : body.of;
  const [earlier, term] = usesTotal(added) ? [] : [termOf(running, scope), compile(added, scope)];
  return earlier && term && isNumber(term) ? arithmetic(body.operator, earlier, term) : undefined;
}

/** Any other function is applied to one row after another, in their order. */
function stepByStep(body: Expression, start: Value, relation: Relation): Sql {
  const columns = columnsOf(body).map((name) => columnIn(relation, name));
  const next = (kind: Value["kind"]): Value =>
    compile(body, {
      total: { kind, sql: sql`so_far.total` },
      column(name) {
        const column = columnIn(relation, name);
        return cellValue(sql`item.${ident(`c${columns.indexOf(column)}`)}`, column.type);
      },
    });
  const { kind } = alike([start, next(start.kind)], "The initial value and the function");
  const cells = columns.map(({ name }, index) => sql`${ident(`c${index}`)} := ${ident(name)}`);
  const first = as(start, kind);
  // Each item has room for the total, since `list_reduce` gives back the type of its items.
  return sql`(
    select coalesce(list_reduce(
      list_prepend(struct_update(items[1], total := ${first}), items),
      lambda so_far, item: struct_update(item, total := coalesce(${as(next(kind), kind)}, so_far.total))
    ).total, ${first})
    from (
      select list(item order by place) as items
      from (select struct_pack(${joined([sql`total := ${first}`, ...cells])}) as item, row_number() over () as place from ${relation.rows})
    ))`;
}
