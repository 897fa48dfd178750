import type { Column } from "@/core/table";
import type { Database } from "@/engine/database";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { converted, fits, isNumeric, isTemporal, TEXT } from "../integrate/column-types";

export interface Typed {
  /** A select list that gives the columns in their settled types. */
  readonly select: Sql;
  /** A sentence for each column that had to stay text. */
  readonly obstacles: readonly string[];
}

/** Gives each text column the target's type, or a wider one, if every value in `rows` survives the change. */
export async function inTargetTypes(
  db: Database,
  rows: Sql,
  columns: readonly Column[],
  target: readonly Column[],
): Promise<Typed> {
  const cells: Sql[] = [];
  const obstacles: string[] = [];
  for (const { name, type } of columns) {
    const wanted = target.find((column) => column.name === name)?.type ?? type;
    const wider = isNumeric(wanted) ? ["DOUBLE"] : isTemporal(wanted) ? ["TIMESTAMP"] : [];
    const tried = type === TEXT && wanted !== TEXT ? [wanted, ...wider] : [];
    const misfits = tried.length > 0 ? await findMisfits(db, rows, name, tried) : [];
    const settled = tried.find((_, index) => misfits[index] === null) ?? type;
    if (misfits.length > 0 && settled === TEXT) {
      obstacles.push(`"${name}" is kept as text, because "${misfits.at(-1)}" would not survive as ${wanted}.`);
    }
    cells.push(sql`${converted(ident(name), type, settled)} as ${ident(name)}`);
  }
  return { select: joined(cells), obstacles };
}

async function findMisfits(db: Database, rows: Sql, name: string, types: string[]): Promise<(string | null)[]> {
  const examples = types.map((type) => sql`min(value) filter (not ${fits(sql`value`, TEXT, type)})`);
  const [found] = await db.rows<{ misfits: (string | null)[] }>(sql`
    select [${joined(examples)}] as misfits
    from (select distinct ${ident(name)} as value from ${rows}) where trim(value) <> ''`);
  return found?.misfits ?? [];
}
