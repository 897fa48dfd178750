import { columnNames, freeName, type Table } from "@/core/table";
import { isEmpty } from "@/engine/rows";
import { defineRunner, type Workbench } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { keyFrom } from "@/engine/tables";
import { applyProposals, NO_PROPOSALS } from "../proposals";
import { countriesOf, findColumns } from "./columns";
import { PARTS, SURE } from "./outcome";
import { type ReadColumn, readColumn } from "./read-column";
import type { ColumnReport, ContactsReport } from "./report";
import { KINDS } from "./report";
import { standardiseContacts } from "./spec";

/** A new column, for one part of a name or an address. */
interface PartColumn {
  readonly name: string;
  readonly part: string;
  readonly of: ReadColumn;
}

const MOST_PROBLEMS = 8;

export const runner = defineRunner(standardiseContacts, {
  async run(context) {
    const { id, tables, settings } = context;
    const { table } = context.inputs;
    const chosen = settings.columns.length > 0 ? settings.columns : await findColumns(context, table);
    if (chosen.length === 0 && table.rows > 0)
      context.warn(`No column of "${table.name}" looks like contact details. If one is, name it in the settings.`);
    const countries = countriesOf(settings, chosen);
    const columns: ReadColumn[] = [];
    for (const [index, column] of chosen.entries()) {
      if (!settings.split && column.holds in PARTS) continue;
      context.progress(`${KINDS[column.holds]} in "${column.column}"`, index / chosen.length);
      columns.push(await readColumn(context, table, column, countries));
    }

    const proposals = columns.map(
      ({ column, rows }) => sql`
        select t._source, t._key, ${column}, o.after, o.rule, o.reason, o.confidence, o.confidence >= ${SURE}
        from ${rows} where o.after is not null`,
    );
    const parts = partColumns(table, columns);
    const { outputs, report } = await applyProposals(
      context,
      table,
      joined([NO_PROPOSALS, ...proposals], " union all "),
      {
        asText: columns
          .filter(
            ({ column, hasChanges }) =>
              hasChanges && table.columns.some(({ name, type }) => name === column && type !== "VARCHAR"),
          )
          .map(({ column }) => column),
        finish: parts.length > 0 ? (rows) => withParts(rows, table, parts) : undefined,
      },
    );
    const flagged = await tables.write(flaggedSql(id, columns, tables.from(outputs.changes)), { name: id, sort: true });

    const reports: ColumnReport[] = [];
    for (const column of columns) reports.push(await reportOn(context, table, flagged, column, parts));
    return { outputs: { ...outputs, flagged }, report: { changes: report, columns: reports } satisfies ContactsReport };
  },
});

function partColumns(table: Table, columns: readonly ReadColumn[]): PartColumn[] {
  const taken = columnNames(table);
  return columns.flatMap((of) =>
    (of.holds === "name" || of.holds === "address" ? PARTS[of.holds] : []).map((part) => {
      const name = freeName(`${of.column}_${part}`, taken);
      taken.push(name);
      return { name, part, of };
    }),
  );
}

/** Each column's parts come straight after it. */
function withParts(rows: Sql, table: Table, parts: readonly PartColumn[]): Sql {
  const position = ident(freeName("_position", columnNames(table)));
  const cells = columnNames(table).flatMap((column) => [
    ident("t", column),
    ...parts
      .filter(({ of }) => of.column === column)
      .map(({ name, part, of }) => sql`nullif(${of.outcomes}.parts ->> ${part}, '') as ${ident(name)}`),
  ]);
  const joins = [...new Set(parts.map(({ of }) => of))].map(
    ({ column, outcomes }) => sql`left join ${outcomes} on ${outcomes}.value = ${ident("t", column)}::varchar`,
  );
  return sql`
    select ${joined(cells)}, t._source, t._key from (select *, row_number() over () as ${position} from ${rows}) as t
    ${joined(joins, " ")} order by t.${position}`;
}

/** The cells with a problem, unless an approved change has mended them. */
function flaggedSql(id: string, columns: readonly ReadColumn[], changes: Sql): Sql {
  const none = sql`select '' as source, '' as key, '' as "column", '' as value, '' as problem where false`;
  const problems = columns.map(
    ({ column, rows }) =>
      sql`select t._source, t._key, ${column}, o.value, o.problem from ${rows} where o.problem is not null`,
  );
  return sql`
    select *, ${id} as _source, ${keyFrom([sql`source`, sql`key`, sql`"column"`])} as _key
    from (${joined([none, ...problems], " union all ")})
    anti join (select source, key, "column" from ${changes}) using (source, key, "column")`;
}

async function reportOn(
  { db, tables }: Workbench,
  table: Table,
  flagged: Table,
  { column, holds, note }: ReadColumn,
  parts: readonly PartColumn[],
): Promise<ColumnReport> {
  const problems = await db.rows<ColumnReport["problems"][number]>(sql`
    select problem, count(*)::int as cells, left(min(value), 200) as example from ${tables.from(flagged)}
    where "column" = ${column} group by 1 order by cells desc, problem`);
  return {
    column,
    kind: holds,
    filled: await db.number(sql`select count(*) from ${tables.from(table)} where not ${isEmpty(ident(column))}`),
    flagged: problems.reduce((sum, { cells }) => sum + cells, 0),
    problems: problems.slice(0, MOST_PROBLEMS),
    parts: parts.filter(({ of }) => of.column === column).map(({ name }) => name),
    note,
  };
}
