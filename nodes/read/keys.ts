import { quotedList } from "@/core/words";
import type { Database } from "@/engine/database";
import { joined, type Sql, sql } from "@/engine/sql";
import { excerpt, SettingError } from "./faults";
import type { Subject } from "./typing/examine";
import type { Survey } from "./typing/survey";

const MOST_PROPOSED = 3;
const LONGEST_KEY = 100;
const NAMED_AS_KEY = /(^|[^a-z])(u?u?id|guid|key|code|no|nr|num|number|ref|reference|sku)$|[a-z]I[dD]$|^#$/;

/** A column's text, before it is given a type. */
export interface TextColumn {
  readonly name: string;
  readonly text: Sql;
}

/**
 * A row's key from its cells. It takes their text, in order of column name and without the empty ones, so that it does
 * not depend on the order of columns, the separator, the inferred types, or a new column that is empty in this row.
 */
export function keyFromCells(columns: readonly TextColumn[]): Sql {
  const cells = columns
    .map(({ name, text }) => ({ name: name.toLowerCase(), text }))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, text }) => sql`if(${text} is null, null, ${`\x1e${name}\x1f`}), ${text}`);
  return sql`left(md5(concat(${joined(cells)})), 16)`;
}

/** The column that a setting names, whatever its letter case this month. */
export function keyColumn<Column extends { readonly name: string }>(key: string, columns: readonly Column[]): Column {
  const found = columns.find(({ name }) => name.toLowerCase() === key.toLowerCase());
  if (found) return found;
  const names = quotedList(
    columns.map(({ name }) => name),
    12,
  );
  throw new SettingError(`It has no key column "${key}". Its columns are ${names}.`);
}

/** Fails, naming the value, unless the key is filled and distinct in every row. */
export async function checkKey({ name, text }: TextColumn, rows: Sql, db: Database): Promise<void> {
  const [fault] = await db.rows<{ value: string | null; times: string }>(sql`
    select if(trim(${text}) = '', null, ${text}) as value, count(*) as times from ${rows}
    group by all having value is null or times > 1 order by value nulls first limit 1`);
  if (!fault) return;
  const rowCount = fault.times === "1" ? "1 row" : `${fault.times} rows`;
  const problem = fault.value === null ? `is blank in ${rowCount}` : `has ${excerpt(fault.value)} in ${rowCount}`;
  throw new SettingError(`The key column "${name}" ${problem}. A key must name one row: choose another, or none.`);
}

/** The positions of columns whose cells, as written, are filled and distinct throughout; the likeliest key first. */
export async function proposeKeys(columns: readonly Subject[], rowCount: number, survey: Survey): Promise<number[]> {
  if (rowCount === 0) return [];
  const plausible = columns.flatMap(({ name, sample, cell }, index) => {
    const isNamedSo = NAMED_AS_KEY.test(name) || NAMED_AS_KEY.test(name.toLowerCase());
    // Names and amounts can be distinct by chance, and they change.
    const unlike = isNamedSo ? /^\s*$/ : /^$|\s|^-?[\d.,]+[.,]\d+$|^\d[.,]\d+$/;
    const isKeyLike = sample.every((value) => value !== null && value.length <= LONGEST_KEY && !unlike.test(value));
    return isKeyLike && new Set(sample).size === sample.length ? [{ index, cell, isNamedSo }] : [];
  });
  const tried = plausible.sort((a, b) => Number(b.isNamedSo) - Number(a.isNamedSo)).slice(0, MOST_PROPOSED);
  const distinct = await Promise.all(
    tried.map(({ cell }) => {
      const known = survey.known(cell);
      return known ? new Set(known).size : survey.number(sql`count(distinct if(${cell} is null, null, hash(${cell})))`);
    }),
  );
  return tried.filter((_, place) => distinct[place] === rowCount).map(({ index }) => index);
}
