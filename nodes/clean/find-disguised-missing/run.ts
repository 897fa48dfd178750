import { grouped } from "@/algorithms/grouping";
import type { Table } from "@/core/table";
import { literalRows } from "@/engine/literal-rows";
import { defineRunner } from "@/engine/runner";
import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { applyProposals, NO_PROPOSALS } from "../proposals";
import { type Census, takeCensus } from "./census";
import { type Finding, SURE } from "./finding";
import { findDisguises } from "./inspect";
import { FOUND_COLUMNS, findDisguisedMissing } from "./spec";

export const runner = defineRunner(findDisguisedMissing, {
  async run(context) {
    const { id, db, tables, inputs, settings } = context;
    const { table } = inputs;
    const censuses: Census[] = [];
    for (const [index, column] of table.columns.entries()) {
      context.progress(`Looking at "${column.name}"`, index / table.columns.length);
      censuses.push(await takeCensus(db, tables.from(table), column));
    }
    const wanted = censuses
      .map(({ column }) => column)
      .filter((name) => name !== table.key && (settings.columns.length === 0 || settings.columns.includes(name)));
    const all = [
      ...(await listed(context, table, wanted, settings.values)),
      ...(await findDisguises(context, table, censuses)),
    ];
    const findings = [...grouped(all, ({ column, value }) => JSON.stringify([column, value])).values()]
      .flatMap((alike) => alike.slice(0, 1))
      .filter(({ column }) => wanted.includes(column));
    const { outputs, report } = await applyProposals(context, table, await propose(context, table, findings));
    const rows = findings.flatMap((finding) => {
      const tally = report.rules.find(({ column, rule }) => column === finding.column && rule === ruleOf(finding));
      const blanked = (tally?.applied ?? 0) > 0;
      return blanked || (finding.confidence >= 0.5 && tally?.suggested) ? { ...finding, blanked } : [];
    });
    const found = await tables.write(literalRows(FOUND_COLUMNS, rows), { name: id, sort: true });
    return { outputs: { ...outputs, found }, report: { changes: report } };
  },
});

/** Where the values that the user listed occur. Among numbers, 999 is also 999.0, but the code 00000 is not 0. */
async function listed(
  { db, tables }: Session,
  table: Table,
  columns: readonly string[],
  values: readonly string[],
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const asNumber = (text: Sql): Sql => sql`if(regexp_matches(${text}, '^0[0-9]'), null, try_cast(${text} as double))`;
  const numbers = joined(values.map((value) => asNumber(sql`${value}`)));
  for (const column of values.length > 0 ? columns : []) {
    findings.push(
      ...(await db.rows<Finding>(sql`
        select ${column} as "column", value, count(*)::double as count, 1 as confidence, 'You listed it.' as evidence
        from (select ${ident(column)}::varchar as value from ${tables.from(table)})
        where value in (${joined(values)}) or ${asNumber(sql`value`)} in (${numbers}) group by value`)),
    );
  }
  return findings;
}

function ruleOf({ value }: Finding): string {
  return `"${value}" means missing`;
}

/** One value at a time, as a wide table can have thousands. */
async function propose({ db, tables }: Session, table: Table, findings: readonly Finding[]): Promise<Sql> {
  await db.run(sql`create temporary table proposals as ${NO_PROPOSALS}`);
  for (const finding of findings) {
    const { column, value, evidence, confidence } = finding;
    await db.run(sql`
      insert into proposals
      select _source, _key, ${column}, null, ${ruleOf(finding)}, ${evidence}, ${confidence}, ${confidence >= SURE}
      from ${tables.from(table)} where ${ident(column)}::varchar = ${value}`);
  }
  return sql`from proposals`;
}
