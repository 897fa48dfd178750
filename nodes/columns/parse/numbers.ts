import { UserError } from "@/core/errors";
import { quotedList } from "@/core/words";
import { literalPattern } from "@/engine/pattern";
import { type Sql, sql } from "@/engine/sql";
import { decimalSpelling } from "../../read/typing/numbers";
import { Survey } from "../../read/typing/survey";
import { chooseRival, readAs, type Values } from "./rivals";
import type { Parsing } from "./settings";

const GAP = String.raw`[\s\pZ]*`;
/** Just under 2⁶³. */
const LARGEST_INTEGER = 9.223372036854775e18;

/** A query for `text` and `value`: the values that are numbers. */
export async function readNumbers(
  values: Values,
  { as, decimal, unit }: Extract<Parsing, { as: "number" | "integer" }>,
): Promise<Sql> {
  const { db, column } = values;
  const marks = `(?:${[...(unit ? [literalPattern(unit)] : []), String.raw`\p{Sc}`].join("|")})`;
  const unmarked = sql`regexp_replace(text, ${`^([-−+(]?)${marks}${GAP}`}, '\\1', 'i')`;
  const bare = sql`regexp_replace(${unmarked}, ${String.raw`${GAP}(?:${marks}|%)(\)?)$`}, '\\1', 'i')`;
  const isPercent = sql`${unit !== "%"} and rtrim(text, ')') like '%\\%' escape '\\'`;
  await db.run(
    sql`create or replace temporary table numerals as select text, ${bare} as bare, ${isPercent} as percent from ${values.rows}`,
  );
  const numerals = { ...values, rows: sql`numerals` };

  const spelling = decimal
    ? decimalSpelling(decimal, true)
    : await chooseRival(numerals, sql`bare`, decimalSpelling("point", true), decimalSpelling("comma", true));
  const rough = sql`(${readAs(spelling, sql`bare`)} / if(percent, 100, 1))`;
  const fits =
    as === "integer" ? sql`${rough} = trunc(${rough}) and abs(${rough}) < ${LARGEST_INTEGER}` : sql`isfinite(${rough})`;
  await db.run(sql`delete from numerals where (${fits}) is not true`);
  await warnOfCurrencies(numerals);

  const survey = new Survey(db, numerals.rows);
  const { value } = await spelling.convert(sql`bare`, survey, true);
  const [{ type } = { type: "" }] = await db.describe(sql`select ${value} from numerals`);
  if (type === "VARCHAR")
    throw new UserError(`"${column}" has values with more digits than a number can keep, which is 38.`);
  const hundredth = type === "DOUBLE" ? sql`${value} / 100` : sql`${value} * 0.01`;
  const scaled = (await survey.number(sql`bool_or(percent)`)) ? sql`if(percent, ${hundredth}, ${value} * 1.00)` : value;
  return sql`select text, ${as === "integer" ? sql`(${scaled})::bigint` : scaled} as value from numerals`;
}

async function warnOfCurrencies({ db, rows, column, warn }: Values): Promise<void> {
  const found = await db.rows<{ sign: string }>(
    sql`select distinct regexp_extract(text, '\\p{Sc}') as sign from ${rows} where sign <> '' order by 1`,
  );
  const signs = found.map(({ sign }) => sign);
  if (signs.length > 1)
    warn(`"${column}" mixes the currencies ${quotedList(signs)}, and its numbers no longer say which is which.`);
}
