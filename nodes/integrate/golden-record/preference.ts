import { UserError } from "@/core/errors";
import { joined, type Sql, sql } from "@/engine/sql";
import { isNumeric, TEXT } from "../column-types";
import { STANDING, standingOf } from "../placeholders";
import type { Field, GoldenContext, Stage } from "./stage";

/** The ORDER BY terms, over `records`, by which a field's rule prefers one value to another, if it does. */
export async function preferenceOf(context: GoldenContext, stage: Stage, field: Field): Promise<Sql | undefined> {
  const { rule, value, text, type, name } = field;
  // Numbers in a text column are still ordered as numbers.
  const magnitude = type === TEXT ? [sql`try_cast(${value} as double)`, value] : [value];
  switch (rule.take) {
    case "longest":
      return sql`length(trim(${text})) desc`;
    case "least":
      return joined(magnitude);
    case "greatest":
      return joined(magnitude.map((term) => sql`${term} desc`));
    case "priority": {
      const strangers = rule.sources.filter((source) => !stage.sources.includes(source));
      for (const source of strangers)
        context.warn(`The rule for "${name}" names a source "${source}" that has no records.`);
      return sql`list_position([${joined(rule.sources)}], source)`;
    }
    case "always":
      return sql`${alwaysWins(field)} desc`;
    case "recent":
      return sql`${await recency(context, stage, rule.by)} desc`;
    case "sum":
      if (isNumeric(type) || (await context.db.number(sql`select count(${value}) from records`)) === 0)
        return undefined;
      throw new UserError(`"${name}" cannot be summed, because it does not hold numbers. Change its type first.`);
    default:
      return undefined;
  }
}

export function alwaysWins({ rule, value, text, type }: Field): Sql {
  if (rule.take !== "always") return sql`false`;
  // A column of yes and no may have been read as true and false.
  if (type === "BOOLEAN") return sql`${value} is not distinct from try_cast(${rule.value} as boolean)`;
  if (isNumeric(type)) return sql`${value} is not distinct from try_cast(${rule.value} as double)`;
  return sql`lower(trim(${text})) is not distinct from lower(trim(${rule.value}))`;
}

async function recency({ db }: GoldenContext, { fields }: Stage, by: string): Promise<Sql> {
  const field = fields.find(({ name }) => name === by);
  if (!field) throw new UserError(`"${by}" cannot say how recent a record is. Choose a column of dates.`);
  if (field.type !== TEXT) return field.value;
  const moment = sql`if(regexp_matches(${field.value}, '^\\s*\\d{4}'), try_cast(${field.value} as timestamptz), null)`;
  const [odd] = await db.rows<{ text: string | null }>(sql`
    select min(${field.value}) as text from records where ${moment} is null and ${standingOf(field.value)} = ${STANDING.real}`);
  if (odd?.text)
    throw new UserError(`"${by}" holds "${odd.text}", which is not a date. Change the column's type first.`);
  return moment;
}
