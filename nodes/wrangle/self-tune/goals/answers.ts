import { UserError } from "@/core/errors";
import type { Decision } from "@/core/question";
import { columnNames, type Table } from "@/core/table";
import { count } from "@/core/words";
import { literalRows } from "@/engine/literal-rows";
import type { Workbench } from "@/engine/runner";
import { idents, joined, type Sql, sql } from "@/engine/sql";
import { columnQuestion } from "@/nodes/integrate/match-schemas/questions";
import { pairQuestion } from "@/nodes/integrate/resolve-entities/questions";
import type { Score } from "../report";
import { holdOut, type Judge, scoredTables } from "./judge";

/** With fewer, F1 can hardly tell candidates apart. */
const LEAST_HELD_OUT = 3;

/** F1 on half of the answers about record pairs or, if there are none, about column matches. */
export function answersJudge(output: string | undefined, decisions: readonly Decision[]): Judge {
  const answered = (kind: string): Decision[] => decisions.filter((each) => each.kind === kind && each.answer);
  const isAboutPairs = answered(pairQuestion.kind).length > 0;
  const heldOut = holdOut(answered((isAboutPairs ? pairQuestion : columnQuestion).kind), isYes);
  const isEnough = heldOut.length >= LEAST_HELD_OUT && heldOut.some(isYes);
  return {
    description: `F1 on ${count(heldOut.length, "answer")} that the candidates did not see.`,
    prefer: "highest",
    heldOut,
    records: isAboutPairs ? heldOut.flatMap(({ subject }) => pairQuestion.subject.parse(subject).records) : [],
    lacking: isEnough
      ? undefined
      : `F1 needs at least ${2 * LEAST_HELD_OUT} answers about record pairs or column matches, a match among them. Answer the questions of a varied node, or of one after it, and run again.`,
    async score(bench, ports) {
      const tables = scoredTables(ports, output);
      const verdicts = (isAboutPairs ? pairVerdicts : columnVerdicts)(bench, tables, heldOut);
      return { ...(await f1Of(bench, verdicts)), volatile: false };
    },
  };
}

function isYes({ answer }: Decision): boolean {
  return answer?.match === true || typeof answer?.target === "string";
}

function texts(...names: string[]): { name: string; type: string }[] {
  return names.map((name) => ({ name, type: "VARCHAR" }));
}

function rowsOf({ tables }: Workbench, scored: readonly Table[], columns: readonly string[], maker: string): Sql {
  if (scored.length === 0 || !scored.every((table) => columns.every((name) => columnNames(table).includes(name)))) {
    throw new UserError(`To be scored on your answers, the output must be that of "${maker}".`);
  }
  const selects = scored.map((table) => sql`select ${idents(columns)}, _source, _key from ${tables.from(table)}`);
  return sql`(${joined(selects, " union all ")})`;
}

/** A pair whose records are not both there any more says nothing. */
function pairVerdicts(bench: Workbench, scored: readonly Table[], heldOut: readonly Decision[]): Sql {
  const records = rowsOf(bench, scored, ["entity_id"], "Resolve entities");
  const rows = heldOut.map((decision) => {
    const [a, b] = pairQuestion.subject.parse(decision.subject).records;
    return { a_source: a.source, a_key: a.key, b_source: b.source, b_key: b.key, match: isYes(decision) };
  });
  const pairs = literalRows(
    [...texts("a_source", "a_key", "b_source", "b_key"), { name: "match", type: "BOOLEAN" }],
    rows,
  );
  return sql`
    select pairs.match as wanted, a.entity_id = b.entity_id as found, wanted and found as hit
    from (${pairs}) as pairs
    join ${records} as a on a._source = a_source and a._key = a_key
    join ${records} as b on b._source = b_source and b._key = b_key`;
}

function columnVerdicts(bench: Workbench, scored: readonly Table[], heldOut: readonly Decision[]): Sql {
  const matches = rowsOf(bench, scored, ["source", "source_column", "target_column"], "Match schemas");
  const rows = heldOut.map(({ subject, answer }) => ({ ...subject, ...answer }));
  return sql`
    select target is not null as wanted, target_column is not null as found, target = target_column as hit
    from (${literalRows(texts("source", "column", "target"), rows)}) as answers
    left join ${matches} as matches on matches.source = answers.source and source_column = "column"`;
}

async function f1Of({ db }: Workbench, verdicts: Sql): Promise<Score> {
  const [{ wanted = 0, found = 0, hits = 0 } = {}] = await db.rows<Record<string, number>>(sql`
    select (count(*) filter (wanted))::int as wanted, (count(*) filter (found))::int as found,
      (count(*) filter (hit))::int as hits
    from (${verdicts})`);
  return {
    score: (2 * hits) / Math.max(1, wanted + found),
    measures: [
      { name: "precision", value: hits / Math.max(1, found) },
      { name: "recall", value: hits / Math.max(1, wanted) },
    ],
  };
}
