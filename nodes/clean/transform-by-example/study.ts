import type { Cells, Example } from "@/algorithms/programs/language";
import { contradictionIn, type Learned, learn } from "@/algorithms/programs/learn";
import { UserError } from "@/core/errors";
import { columnNames, type Table } from "@/core/table";
import { quotedList } from "@/core/words";
import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { asText } from "../../integrate/column-types";
import { inputColumns, type TransformSettings, type TypedExample } from "./settings";

const SAMPLED_ROWS = 2000;
const MOST_EXAMPLES = 10_000;

type Reader = Pick<Session, "db" | "tables">;

export interface Lesson {
  readonly table: Table;
  readonly examples?: Table;
  readonly settings: TransformSettings;
}

export interface Study {
  readonly learned: Learned;
  readonly examples: readonly Example[];
  /** A fair sample of the rows. */
  readonly rows: readonly Cells[];
}

/** Columns as the texts that a program takes. */
export function textsOf(table: Table, names: readonly string[]): Sql[] {
  return names.map((wanted) => {
    const column = table.columns.find(({ name }) => name === wanted);
    if (!column) throw new UserError(`"${table.name}" has no column "${wanted}".`);
    return sql`coalesce(${asText(ident(column.name), column.type)}, '')`;
  });
}

export async function readCells(
  { db, tables }: Reader,
  table: Table,
  names: readonly string[],
  rest: Sql,
): Promise<string[][]> {
  const query = sql`select [${joined(textsOf(table, names))}] as cells from ${tables.from(table)} ${rest}`;
  return (await db.rows<{ cells: string[] }>(query)).map(({ cells }) => cells);
}

/** Learns the program. The node and its screen both come through here, so they show the same. */
export async function study(reader: Reader, lesson: Lesson): Promise<Study> {
  const { table, settings } = lesson;
  const examples = await connectedExamples(reader, lesson);
  for (const example of settings.examples) examples.push(await completed(reader, lesson, example));
  const contradiction = contradictionIn(examples);
  if (contradiction) {
    const [one, other] = contradiction.map(({ output }) => (output ? `"${output}"` : "nothing")).sort();
    throw new UserError(
      `The examples contradict each other: ${quotedList(contradiction[0].inputs)} is to become both ${one} and ${other}. ` +
        "Remove one of them, or add the column that tells them apart.",
    );
  }
  const sample = sql`order by hash(_source, _key) limit ${SAMPLED_ROWS}`;
  const rows = await readCells(reader, table, inputColumns(settings), sample);
  return { learned: learn(examples, rows), examples, rows };
}

async function connectedExamples(reader: Reader, { examples, settings }: Lesson): Promise<Example[]> {
  if (!examples) return [];
  if (examples.rows > MOST_EXAMPLES) {
    throw new UserError(
      `There are more than ${MOST_EXAMPLES.toLocaleString("en-US")} examples. A few are enough; to look values up, use a join.`,
    );
  }
  const input = columnNames(examples).includes("input") ? "input" : settings.column;
  const rows = await readCells(reader, examples, ["output", input, ...settings.others], sql`order by all`);
  return rows.filter((cells) => cells.some(Boolean)).map(([output = "", ...inputs]) => ({ inputs, output }));
}

/** An example that was typed before the other columns were chosen takes their values from a row with its input. */
async function completed(
  reader: Reader,
  { table, settings }: Lesson,
  { input, others, output }: TypedExample,
): Promise<Example> {
  if (others.length === settings.others.length || settings.others.length === 0) {
    return { inputs: [input, ...others.slice(0, settings.others.length)], output };
  }
  const withInput = sql`where ${joined(textsOf(table, [settings.column]))} = ${input} order by _source, _key limit 1`;
  const [inputs] = await readCells(reader, table, inputColumns(settings), withInput);
  if (inputs) return { inputs, output };
  throw new UserError(`The example for "${input}" needs a value for each of ${quotedList(settings.others)}.`);
}
