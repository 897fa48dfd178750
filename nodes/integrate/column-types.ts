import { isFloatType, kindOf } from "@/core/column-kind";
import { raw, type Sql, sql } from "@/engine/sql";

export const TEXT = "VARCHAR";

export function isNumeric(type: string): boolean {
  return kindOf(type) === "number";
}

export function isTemporal(type: string): boolean {
  return kindOf(type) === "date";
}

/** A value as a person would write it: a whole number has no `.0`. */
export function asText(value: Sql, type: string): Sql {
  const text = sql`${value}::varchar`;
  return isFloatType(type) ? sql`regexp_replace(${text}, '\\.0$', '')` : text;
}

export function converted(value: Sql, from: string, to: string): Sql {
  if (from === to) return value;
  return to === TEXT ? asText(value, from) : sql`try_cast(${value} as ${raw(to)})`;
}

/** Whether a value that is not null survives the change of type. `02134` is no number, and `1.5` no integer. */
export function fits(value: Sql, from: string, to: string): Sql {
  if (from === to || to === TEXT) return sql`true`;
  const cast = converted(value, from, to);
  if (from === TEXT) {
    const plain = (text: Sql): Sql =>
      isNumeric(to) ? sql`regexp_replace(trim(${text}), '(\\.\\d*[1-9])0+$|\\.0+$', '\\1')` : sql`lower(trim(${text}))`;
    return sql`coalesce(${plain(sql`${cast}::varchar`)} = ${plain(value)}, false)`;
  }
  const related = [isNumeric, isTemporal].some((isOfFamily) => isOfFamily(from) && isOfFamily(to));
  return related ? sql`coalesce(try_cast(${cast} as ${raw(from)}) = ${value}, false)` : sql`false`;
}
