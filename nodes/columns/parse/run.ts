import { kindOf } from "@/core/column-kind";
import { columnNamed } from "@/core/column-problems";
import { UserError } from "@/core/errors";
import { columnNames, freeName } from "@/core/table";
import { count, quotedList } from "@/core/words";
import { type CellEdit, editCells } from "@/engine/changes";
import { numbered, storedColumns } from "@/engine/rows";
import { defineRunner, type RunContext } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { like } from "@/engine/tables";
import { runUserSql } from "@/engine/user-sql";
import { readDates, readTimes } from "./dates";
import { readNumbers } from "./numbers";
import type { Values } from "./rivals";
import { type Parsing, TARGETS } from "./settings";
import { parseNode, reasonColumn } from "./spec";

type Context = RunContext<typeof parseNode.inputs, { missing: readonly string[] }>;

/** A column's edit, the join that brings in its values, and the test for a cell that did not parse. */
type Parsed = CellEdit & { readonly lookUp: Sql; readonly failed: Sql; readonly noun: string };

export const runner = defineRunner(parseNode, {
  async run(context) {
    const { id, db, tables, inputs, settings } = context;
    const { table } = inputs;
    const parsed: Parsed[] = [];
    for (const [index, parsing] of settings.columns.entries()) parsed.push(await parseColumn(context, parsing, index));
    const { rows, position } = numbered(context, table);
    const lookUps = joined(
      parsed.map(({ lookUp }) => lookUp),
      " ",
    );
    await db.run(sql`create temporary table parsed as from ${rows} ${lookUps} order by ${position}`);

    const complaints: string[] = [];
    for (const column of parsed) complaints.push(...(await complaint(context, column)));
    if (complaints.length > 0 && settings.onFailure === "stop") {
      throw new UserError(
        `${complaints.join(" ")} Change how the column is read, or say what to do with values that do not parse.`,
      );
    }
    const outcome = settings.onFailure === "empty" ? "Those cells were emptied." : 'Those rows are in "rejects".';
    for (const text of complaints) context.warn(`${text} ${outcome}`);

    const reasons = parsed.map(({ column, failed, noun }) => sql`if(${failed}, ${`${column} is not ${noun}`}, null)`);
    const reason = sql`concat_ws('; ', ${joined(reasons)})`;
    const rejects = await tables.write(
      sql`select ${reason} as ${ident(reasonColumn(table))}, ${storedColumns(table)} from parsed where ${reason} <> ''`,
      like(table),
    );
    const kept = settings.onFailure === "set-aside" ? sql`(from parsed where ${reason} = '')` : sql`parsed`;
    return { outputs: { ...(await editCells(tables, id, table, parsed, kept)), rejects } };
  },
});

/** Reads each different value once, into a table that the rows are then joined to. */
async function parseColumn(
  { db, tables, inputs: { table }, settings, warn }: Context,
  parsing: Parsing,
  index: number,
): Promise<Parsed> {
  const { column } = parsing;
  const { noun } = TARGETS[parsing.as];
  const written = sql`${ident(column)}::varchar`;
  const trimmed = parsing.as === "text" ? written : sql`regexp_replace(${written}, '^[\\s\\pZ]+|[\\s\\pZ]+$', '', 'g')`;
  const missing = joined(["", ...settings.missing].map((word) => sql`lower(trim(${word}))`));
  const text = sql`if(lower(${trimmed}) in (${missing}), null, ${trimmed})`;
  await db.run(sql`
    create or replace temporary table texts as
    select distinct ${text} as text from ${tables.from(table)} where ${text} is not null`);

  const isNumber = kindOf(columnNamed(table, column).type) === "number";
  const values = { db, column, warn, rows: sql`texts` };
  const helper = (name: string): Sql => ident(freeName(`_${name}_${index}`, columnNames(table)));
  const [readings, found, after] = [helper("readings"), helper("text"), helper("value")];
  await runUserSql(db, `Parsing "${column}"`, async () => {
    const query = await read(values, parsing, isNumber);
    await db.run(sql`create temporary table ${readings} as select text as ${found}, value as ${after} from (${query})`);
  });
  return {
    column,
    noun,
    after,
    lookUp: sql`left join ${readings} on ${found} = ${text}`,
    failed: sql`(${after} is null and ${text} is not null)`,
    reason: sql`case when ${after} is not null then ${`Read as ${noun}`} when ${text} is null then 'Means no value' else ${`Not ${noun}`} end`,
  };
}

async function read(values: Values, parsing: Parsing, isNumber: boolean): Promise<Sql> {
  switch (parsing.as) {
    case "number":
    case "integer":
      return readNumbers(values, isNumber ? { ...parsing, decimal: "point" } : parsing);
    case "date":
    case "timestamp":
      return readDates(values, parsing);
    case "time":
      return readTimes(values);
    case "boolean": {
      const among = (words: readonly string[]): Sql =>
        sql`lower(text) in (${joined(words.map((word) => sql`lower(${word})`))})`;
      return sql`select text, case when ${among(parsing.yes)} then true when ${among(parsing.no)} then false end as value from ${values.rows}`;
    }
    case "text":
      return sql`select text, text as value from ${values.rows}`;
  }
}

async function complaint({ db }: Context, { column, failed, noun }: Parsed): Promise<string[]> {
  const [{ cells = 0, examples = [] } = {}] = await db.rows<{ cells: number; examples: string[] }>(sql`
    select count(*)::double as cells, min(distinct left(${ident(column)}::varchar, 60), 3) as examples from parsed where ${failed}`);
  return cells > 0
    ? [`In "${column}", ${count(cells, "value")} could not be read as ${noun}, such as ${quotedList(examples)}.`]
    : [];
}
