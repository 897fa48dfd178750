import { kindOf } from "@/core/column-kind";
import { columnNames, freeName, type Table } from "@/core/table";
import { count } from "@/core/words";
import type { Database } from "@/engine/database";
import { literalRows } from "@/engine/literal-rows";
import { defineRunner, type Review, type RunContext } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { TEXT } from "../../integrate/column-types";
import { MARK_COLUMNS, type Mark } from "../quality/marks";
import { confineFor, criterionScores, qualityOf, type ScoredRows, scoreRows } from "../quality/score";
import { writeScores } from "../quality/score-table";
import type { Criterion, ValueType } from "../quality/settings";
import { inTargetTypes } from "../target-types";
import { chooseRows } from "./choose";
import { rowMark, valueMark } from "./questions";
import { type MappingChoice, REASONS, type Reason, type SelectionReport } from "./report";
import { selectMappings } from "./spec";

type Context = RunContext<typeof selectMappings.inputs>;

const MOST_REPORTED_MAPPINGS = 1000;

export const runner = defineRunner(selectMappings, {
  async run(context) {
    const { id, tables, inputs, settings, review, warn } = context;
    const { candidates, target } = inputs;
    const marks = marksIn(review);
    const evidence = { reference: inputs.reference, master: inputs.master, marks, target };
    await confineFor(context, settings.priorities, [candidates, ...(inputs.lineage ? [inputs.lineage] : [])], evidence);
    const scored = await scoreRows(context, candidates, settings.priorities, evidence, typeCriteria(inputs));
    const lineage = lineageOf(context);
    await chooseRows(context, { ...settings, candidates, target, lineage, scored, size: settings.size });

    const report = await reportOn(context, scored, marks.length);
    const { rows, conflict } = report.quality;
    if (conflict) warn(conflict.message);
    if (rows < (settings.size ?? 0))
      warn(`The sources give ${count(rows, "row")} of the ${settings.size?.toLocaleString("en-US")} wanted.`);
    const cells = marks.flatMap((mark, index) => mark.cells.map((cell) => ({ ...mark, ...cell, mark: index + 1 })));
    const outputs = {
      table: await writeChosen(context),
      rest: await writeRest(context),
      lineage: await tables.write(
        sql`
          select ranked.mapping, coalesce("table", ranked.source) as "table", ranked.source, ranked.key, borrowed,
            utility::double as utility, _source, _key
          from ranked left join ${lineage} using (_source, _key) where reason is null order by rank`,
        { name: `${id}_lineage` },
      ),
      scores: await writeScores(tables, report.quality, `${id}_scores`),
      feedback: await tables.write(literalRows(MARK_COLUMNS, cells), { name: `${id}_feedback` }),
    };
    return { outputs, report, volatile: scored.volatile };
  },
});

function marksIn(review: Review): Mark[] {
  const made = [
    ...review.decisions(rowMark).map(({ subject, answer }) => ({ on: "row" as const, cells: subject.cells, answer })),
    ...review.decisions(valueMark).map(({ subject, answer }) => ({ on: "value" as const, cells: [subject], answer })),
  ];
  return made.flatMap(({ answer, ...mark }) => (answer ? { ...mark, right: answer.right } : []));
}

/** Where some candidates keep a column from having the target's type, the others are better. */
function typeCriteria({ candidates, target }: Context["inputs"]): Criterion[] {
  const types: Partial<Record<string, ValueType>> = { number: "number", date: "date", boolean: "boolean" };
  return (target?.columns ?? []).flatMap(({ name: column, type: wanted }) => {
    const type = types[kindOf(wanted)];
    const isText = candidates.columns.some((each) => each.name === column && each.type === TEXT);
    return type && isText ? { measure: "type" as const, column, type } : [];
  });
}

function lineageOf({ tables, inputs }: Context): Sql {
  if (inputs.lineage) return tables.from(inputs.lineage);
  const texts = ["_source", "_key", "mapping", "table", "source", "key"].map((name) => sql`'' as ${ident(name)}`);
  const borrowed = sql`[{"column": '', "table": '', source: '', key: ''}] as borrowed`;
  return sql`(select ${joined(texts)}, ${borrowed} limit 0)`;
}

function withRanks({ tables, inputs }: Context): Sql {
  return sql`${tables.from(inputs.candidates)} as given join ranked using (_source, _key)`;
}

async function writeChosen(context: Context): Promise<Table> {
  const { id, db, tables, inputs, warn } = context;
  const rows = sql`(
    select given.* replace (ranked.source as _source, ranked.key as _key) from ${withRanks(context)}
    where ranked.reason is null order by ranked.rank)`;
  await db.run(sql`create temporary table chosen as from ${rows}`);
  const { select, obstacles } = await inTargetTypes(
    db,
    sql`chosen`,
    inputs.candidates.columns,
    inputs.target?.columns ?? [],
  );
  for (const obstacle of obstacles) warn(obstacle);
  return tables.write(sql`select ${select}, _source, _key from chosen`, { name: id });
}

function writeRest(context: Context): Promise<Table> {
  const column = ident(freeName("reason", columnNames(context.inputs.candidates)));
  const cases = Object.entries(REASONS).map(([reason, sentence]) => sql`when ${reason} then ${sentence}`);
  const query = sql`
    select given.*, case ranked.reason ${joined(cases, " ")} end as ${column} from ${withRanks(context)}
    where ranked.reason is not null order by ranked.rank`;
  return context.tables.write(query, { name: `${context.id}_rest` });
}

async function reportOn(context: Context, scored: ScoredRows, marks: number): Promise<SelectionReport> {
  const { db } = context;
  const reasons = await db.rows<{ reason: Reason; size: number }>(
    sql`select reason, count(*)::int as size from ranked where reason is not null group by all order by all`,
  );
  return {
    quality: await qualityOf(context, scored, sql`ranked where reason is null`),
    before: await qualityOf(context, scored),
    mappings: await choicesByMapping(db, scored),
    leftOut: Object.fromEntries(reasons.map(({ reason, size }) => [reason, size])),
    marks,
    condemned: await db.number(sql`select count(*) from ranked where verdict is false`),
  };
}

function choicesByMapping(db: Database, scored: ScoredRows): Promise<MappingChoice[]> {
  return db.rows<MappingChoice>(sql`
    select mapping as name, count(*)::int as "rows", count(*) filter (reason is null)::int as chosen,
      avg(utility)::double as utility, ${criterionScores(scored)} as scores
    from ranked group by mapping order by 4 desc, 1 limit ${MOST_REPORTED_MAPPINGS}`);
}
