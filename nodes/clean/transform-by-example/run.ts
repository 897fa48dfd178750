import { judgeOf, LEAST_CONFIDENCE } from "@/algorithms/programs/doubts";
import { compile } from "@/algorithms/programs/run";
import { inWords } from "@/algorithms/programs/words";
import { count, quotedList } from "@/core/words";
import { defineRunner, type RunContext } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { like } from "@/engine/tables";
import { defineTextFunction, mapTexts } from "@/engine/text-function";
import { applyProposals, NO_PROPOSALS, type Reviewed } from "../proposals";
import type { TransformReport } from "./report";
import { inputColumns, isInPlace, type TransformSettings } from "./settings";
import { transformByExample } from "./spec";
import { type Study, study, textsOf } from "./study";

type Context = RunContext<typeof transformByExample.inputs, TransformSettings>;

/** Decisions are filed under this, so a rejected cell stays rejected when the program changes. */
const RULE = "follow the examples";
const SHOWN_MISSES = 3;

export const runner = defineRunner(transformByExample, {
  async run(context) {
    const { db, tables, inputs, settings, warn } = context;
    const studied = await study(context, { ...inputs, settings });
    const columns = inputColumns(settings);
    const words = inWords(studied.learned.program, columns);
    const run = compile(studied.learned.program);
    const texts = textsOf(inputs.table, columns);
    await db.run(sql`create table outputs as ${mapTexts(db, tables.from(inputs.table), texts, run)}`);

    // The columns of the table are hidden here, so none can clash with these.
    const results = sql`(
      from (select _source, _key, [${joined(texts)}] as cells from ${tables.from(inputs.table)}) positional join outputs)`;
    const reviewed = isInPlace(settings) ? await rewrite(context, results, studied, words) : await addColumn(context);
    const { missed, shown } = await missesOf(context, results);
    if (studied.examples.length === 0) warn("There are no examples yet. Type a wanted value in the Examples tab.");
    else if (missed > 0) {
      const fate = isInPlace(settings) ? "They keep their values." : `"${settings.into}" is null there.`;
      warn(`The program does not apply to ${count(missed, "row")}, such as ${quotedList(shown)}. ${fate}`);
    }
    if (reviewed.report.suggested > 0) {
      warn(
        `The examples leave ${count(reviewed.report.suggested, "change")} in doubt. Add an example, or approve them in the Changes tab.`,
      );
    }
    return { outputs: reviewed.outputs, report: { changes: reviewed.report, words, missed } satisfies TransformReport };
  },
});

function rewrite(
  context: Context,
  results: Sql,
  { learned, examples }: Study,
  words: readonly string[],
): Promise<Reviewed> {
  const { db, inputs, settings } = context;
  const columns = inputColumns(settings);
  const judge = judgeOf(learned, examples);
  const confidence = defineTextFunction(db, columns.length, (cells) => judge(cells).confidence.toFixed(3));
  const proposals = sql`
    select _source, _key, ${settings.column} as "column", nullif(output, '') as after, ${RULE} as rule,
      ${words.join(" ")} as reason, confidence, confidence >= ${LEAST_CONFIDENCE} as sure
    from (
      select *, ${confidence(columns.map((_, index) => sql`cells[${index + 1}]`))}::double as confidence
      from ${results} where output <> cells[1]
    )`;
  // An approval of the rule elsewhere was of another program.
  return applyProposals(context, inputs.table, proposals, { ask: false, reuse: false, asText: [settings.column] });
}

/** A new column changes no cell, so there is nothing to review. */
async function addColumn(context: Context): Promise<Reviewed> {
  const { tables, inputs, settings } = context;
  const made = sql`(select nullif(output, '') as ${ident(settings.into ?? "")} from outputs)`;
  const table = await tables.write(sql`from ${tables.from(inputs.table)} positional join ${made}`, like(inputs.table));
  const none = await applyProposals(context, inputs.table, NO_PROPOSALS, { ask: false });
  return { ...none, outputs: { ...none.outputs, table } };
}

async function missesOf({ db }: Context, results: Sql): Promise<{ missed: number; shown: string[] }> {
  if ((await db.number(sql`select count(*) from outputs where output is null`)) === 0) return { missed: 0, shown: [] };
  const [misses] = await db.rows<{ missed: number; shown: string[] | null }>(sql`
    select count(*)::int as missed, min(distinct left(text, 60), ${SHOWN_MISSES}) as shown
    from (select trim(array_to_string(cells, ' ')) as text from ${results} where output is null) where text <> ''`);
  return { missed: misses?.missed ?? 0, shown: misses?.shown ?? [] };
}
