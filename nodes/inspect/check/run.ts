import { columnNamed } from "@/core/column-problems";
import { UserError } from "@/core/errors";
import { columnNames, freeName } from "@/core/table";
import { count, quotedList } from "@/core/words";
import { commonType } from "@/engine/common-type";
import { isEmpty, numbered, storedColumns } from "@/engine/rows";
import { defineRunner, type RunContext } from "@/engine/runner";
import { ident, idents, joined, raw, type Sql, sql } from "@/engine/sql";
import { like } from "@/engine/tables";
import { runUserSql } from "@/engine/user-sql";
import { RowLogic } from "../../rows/conditions/row-logic";
import type { CheckReport, RuleOutcome } from "./report";
import { type Rule, ruleName } from "./settings";
import { brokenRulesColumn, checkNode } from "./spec";

type Context = RunContext<typeof checkNode.inputs>;

export const runner = defineRunner(checkNode, {
  async run(context) {
    const { db, tables, inputs, settings } = context;
    const { table } = inputs;
    await tables.confineTo([table, inputs.reference ?? []].flat());
    const logic = new RowLogic(context);
    const verdicts: Sql[] = [];
    for (const rule of settings.rules) verdicts.push(await verdict(rule, logic, context));

    const { rows, position } = numbered(context, table);
    const list = ident(freeName("_verdicts", columnNames(table)));
    await runUserSql(db, "A rule", () =>
      db.run(
        sql`create temporary table verdicts as select [${joined(verdicts)}] as ${list} from ${rows} order by ${position}`,
      ),
    );
    const judged = sql`${tables.from(table)} positional join verdicts`;
    const outcomes: RuleOutcome[] = [];
    for (const [index, rule] of settings.rules.entries()) {
      outcomes.push(await outcome(rule, sql`${list}[${index + 1}]`, judged, context));
    }
    const failed = outcomes.filter(({ passed }) => !passed);
    const fatal = failed.filter(({ onFailure }) => onFailure === "stop");
    if (fatal.length > 0) {
      throw new UserError(
        `${fatal.map(complaint).join(" ")} Fix the data, or set the rule to warn to see all its rows.`,
      );
    }
    for (const failure of failed) context.warn(complaint(failure));

    const names = outcomes.map(({ rule }, index) => sql`if(not ${list}[${index + 1}], ${rule}, null)`);
    const broken = sql`concat_ws('; ', ${joined(names)})`;
    const failing = sql`select ${broken} as ${ident(brokenRulesColumn(table))}, ${storedColumns(table)} from ${judged} where ${broken} <> ''`;
    const passing = sql`select ${storedColumns(table)} from ${judged} where ${broken} = ''`;
    return {
      outputs: {
        table,
        failing: await tables.write(failing, like(table)),
        passing: await tables.write(passing, like(table)),
      },
      report: { rows: table.rows, rules: outcomes } satisfies CheckReport,
      volatile: logic.volatile,
    };
  },
});

function columnsOf({ require }: Rule): string[] {
  if (require.test === "compare") return [require.column, require.other];
  if (require.test === "unique") return require.columns;
  return "column" in require ? [require.column] : [];
}

/** Whether a row keeps the rule; null where the rule does not apply. */
async function verdict(rule: Rule, logic: RowLogic, { db, tables, inputs }: Context): Promise<Sql> {
  const { require, when } = rule;
  const scope = { rows: tables.from(inputs.table), columns: inputs.table.columns };
  const chosen = when.length > 0 ? await logic.conditions(when, "all", scope) : sql`true`;
  const gaps = require.test.endsWith("empty") ? [] : columnsOf(rule).map((name) => isEmpty(ident(name)));
  const exempt = gaps.length > 0 ? joined(gaps, require.test === "unique" ? " and " : " or ") : false;
  let holds = sql`true`;
  if (require.test === "unique") {
    holds = sql`count(*) filter (${chosen}) over (partition by ${idents(require.columns)}) = 1`;
  } else if (require.test === "found-in") {
    const reference = inputs.reference ?? inputs.table;
    const allowed = { ...columnNamed(reference, require.referenceColumn), rows: tables.from(reference) };
    const type = raw(await commonType(db, [{ ...columnNamed(scope, require.column), rows: scope.rows }, allowed]));
    holds = sql`coalesce(${ident(require.column)}::${type} in (select ${ident(allowed.name)}::${type} from ${allowed.rows}), false)`;
  } else if (require.test !== "row-count") {
    holds = await logic.condition(require, scope);
  }
  return sql`if(${chosen} and not (${exempt}), ${holds}, null)`;
}

async function outcome(rule: Rule, holds: Sql, judged: Sql, { db }: Context): Promise<RuleOutcome> {
  const { require, onFailure, tolerance } = rule;
  const checked = await db.number(sql`select count(${holds}) from ${judged}`);
  const failing = await db.number(sql`select count(*) from ${judged} where not ${holds}`);
  const value = sql`nullif(left(concat_ws(', ', ${joined([null, ...columnsOf(rule).map((name) => ident(name))])}), 80), '')`;
  const examples = await db.rows<RuleOutcome["examples"][number]>(
    sql`select _source as source, _key as key, ${value} as value from ${judged} where not ${holds} order by 1, 2 limit 5`,
  );
  const passed =
    require.test === "row-count"
      ? checked >= require.atLeast && checked <= (require.atMost ?? checked)
      : failing * 100 <= tolerance * checked;
  return { rule: ruleName(rule), onFailure, checked, failing, passed, examples };
}

function complaint({ rule, checked, failing, examples }: RuleOutcome): string {
  if (failing === 0) return `The rule "${rule}" fails: the table has ${count(checked, "row")}.`;
  const values = [...new Set(examples.flatMap(({ value }) => value ?? []))].slice(0, 3);
  return `The rule "${rule}" fails for ${failing.toLocaleString("en-US")} of ${count(checked, "row")}${values.length > 0 ? `, such as ${quotedList(values)}` : ""}.`;
}
