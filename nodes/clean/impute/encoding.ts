import { decimalOf, isIntegerType, kindOf } from "@/core/column-kind";
import type { Column } from "@/core/table";
import type { Database } from "@/engine/database";
import { ident, joined, raw, type Sql, sql } from "@/engine/sql";

/** The commonest values of a category that are told apart. */
const MOST_LEVELS = 50;
/** A number with this few values is a grade or a code, whose mean is no value. */
const FEW_VALUES = 3;
const MOST_DECIMALS = 30;
const NAMES_A_CODE = /(^|[^a-z])(id|code|zip|zipcode|postcode|phone|fax|isbn|sku|ssn|no|number)$/;

/** How a column's values become numbers for the learners, and back. A category's number is its place in `levels`. */
export interface Encoding {
  readonly column: string;
  readonly unit: "number" | "days" | "share";
  /** Null for a measure. Any other value has the place after the last. */
  readonly levels: readonly string[] | null;
  /** The cell as a double, or null. */
  readonly encoded: Sql;
  /** Such a number as the text of a cell. */
  decode(number: Sql): Sql;
}

interface Survey {
  readonly known: number;
  readonly distinct: number;
  /** Whether all of it reads as numbers, and none with a leading zero. */
  readonly isNumeric: boolean | null;
  readonly decimals: number | null;
  readonly span: number | null;
}

/** Undefined for a column of which nothing can be learned: names, codes, free text or nothing at all. */
export async function encodingOf(
  db: Database,
  sample: Sql,
  { name: column, type }: Column,
): Promise<Encoding | undefined> {
  const [cell, text] = [ident(column), sql`${ident(column)}::varchar`];
  const kind = kindOf(type);
  const number = sql`if(isfinite(try_cast(${text} as double)), try_cast(${text} as double), null)`;
  const size = ident(`${column} rows`);
  const [survey] = await db.rows<Survey>(sql`
    select coalesce(sum(${size}), 0)::int as known, count(*)::int as "distinct",
      bool_and(${number} is not null and not regexp_matches(${text}, '^(0[0-9]|\\+)')) as isNumeric,
      greatest(max(${decimalsOf(text)}), 0)::int as decimals, max(${number}) - min(${number}) as span
    from (select ${cell}, count(*) as ${size} from ${sample} where ${cell} is not null group by 1)`);
  if (!survey?.known || kind === "other" || kind === "time") return undefined;
  if (kind === "date") {
    const decode = (days: Sql): Sql =>
      type === "DATE"
        ? sql`(date '1970-01-01' + round(${days})::int)::varchar`
        : sql`to_timestamp(round(${days} * 86400))::${raw(type)}::varchar`;
    return { column, unit: "days", levels: null, encoded: sql`epoch(${cell}) / 86400`, decode };
  }
  const isNumber = (kind === "number" || survey.isNumeric === true) && survey.distinct > FEW_VALUES;
  if (isNumber && !isCode(column, survey)) {
    const decimals = isIntegerType(type)
      ? 0
      : (decimalOf(type)?.scale ?? Math.min(survey.decimals ?? 0, MOST_DECIMALS));
    const decode = (value: Sql): Sql => sql`printf(${`%.${decimals}f`}, round(${value}, ${decimals}) + 0)`;
    return { column, unit: "number", levels: null, encoded: kind === "number" ? sql`${cell}::double` : number, decode };
  }
  return categoryOf(db, sample, column, survey);
}

/** The places after the point that a number needs. Small ones are written as 1.5e-07. */
function decimalsOf(text: Sql): Sql {
  const exponent = sql`coalesce(try_cast(regexp_extract(${text}, '[eE]([-+]?[0-9]{1,3})$', 1) as int), 0)`;
  return sql`length(regexp_extract(${text}, '\\.([0-9]*[1-9])', 1)) - ${exponent}`;
}

/** Whole numbers that name rather than measure: a postcode, or a serial number. */
function isCode(column: string, { known, distinct, decimals, span }: Survey): boolean {
  const isSerial = known >= 20 && distinct === known && (span ?? 0) < 1.5 * known;
  return !decimals && (isSerial || NAMES_A_CODE.test(column.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase()));
}

async function categoryOf(
  db: Database,
  sample: Sql,
  column: string,
  { known, distinct }: Survey,
): Promise<Encoding | undefined> {
  const text = sql`${ident(column)}::varchar`;
  const commonest = await db.rows<{ value: string; count: number }>(sql`
    select ${text} as value, count(*)::int as count from ${sample} where ${ident(column)} is not null
    group by 1 order by 2 desc, 1 limit ${MOST_LEVELS}`);
  const covered = commonest.reduce((sum, { count }) => sum + count, 0);
  if (distinct > known / 2 || covered < 0.8 * known) return undefined;
  const levels = commonest.map(({ value }) => value);
  const list = sql`[${joined(levels)}]`;
  return {
    column,
    unit: "share",
    levels,
    encoded: sql`if(${text} is null, null, coalesce(list_position(${list}, ${text}) - 1, ${levels.length}))::double`,
    decode: (place) => sql`${list}[${place}::int + 1]`,
  };
}
