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
