import { randomUUID } from "node:crypto";
import { DuckDBScalarFunction, VARCHAR } from "@duckdb/node-api";
import type { Database } from "./database";
import { ident, joined, type Sql, sql } from "./sql";

/**
 * Lets SQL call a pure JavaScript function of `arity` texts, and gives the means to write such a call. A null
 * argument arrives as the empty text. `compute` must not keep the array that it is given.
 */
export function defineTextFunction(
  db: Database,
  arity: number,
  compute: (texts: readonly string[]) => string | null,
): (texts: readonly Sql[]) => Sql {
  const name = `text_${randomUUID().replaceAll("-", "")}`;
  const texts = Array.from({ length: arity }, () => "");
  db.connection.registerScalarFunction(
    DuckDBScalarFunction.create({
      name,
      parameterTypes: texts.map(() => VARCHAR),
      returnType: VARCHAR,
      specialHandling: true,
      mainFunction(_, input, output): void {
        const vectors = texts.map((_, column) => input.getColumnVector(column));
        const { rowCount } = input;
        for (let row = 0; row < rowCount; row++) {
          for (let column = 0; column < arity; column++)
            texts[column] = (vectors[column]?.getItem(row) ?? "") as string;
          output.setItem(row, compute(texts));
        }
        output.flush();
      },
    }),
  );
  return (values) => sql`${ident(name)}(${joined(values)})`;
}

const ROWS_A_CALL = 2048;

/**
 * A query with one column, `output`: what `compute` makes of each row's texts, in the order of the rows. They cross to
 * JavaScript as JSON, thousands at a time, which takes a third of the time of a call for each.
 */
export function mapTexts(
  db: Database,
  rows: Sql,
  texts: readonly Sql[],
  compute: (texts: readonly string[]) => string | null,
): Sql {
  const each = defineTextFunction(db, 1, ([json = ""]) =>
    JSON.stringify((JSON.parse(json) as string[][]).map((cells) => compute(cells))),
  );
  const cells = joined(texts.map((text) => sql`coalesce(${text}, '')`));
  return sql`
    select output from (
      select unnest(places) as place, unnest(from_json(${each([sql`batch`])}, '["varchar"]')) as output
      from (
        select list(place) as places, to_json(list(cells))::varchar as batch
        from (select row_number() over () as place, [${cells}] as cells from ${rows})
        group by place // ${ROWS_A_CALL}
      )
    )
    order by place`;
}
