import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import { count } from "@/core/words";
import { loadRows } from "@/engine/literal-rows";
import { defineRunner, type Review, type Workbench } from "@/engine/runner";
import { ident, sql } from "@/engine/sql";
import { askAboutPairs } from "./ask";
import { Dictionary } from "./dictionary";
import { joinNames, type Pair } from "./join-names";
import { type Name, readNames } from "./names";
import { type Side, writePairs } from "./outputs";
import { abbreviationQuestion, namePairQuestion, type PairExample } from "./questions";
import type { JoinOptions } from "./readings";
import { evidenceOf, type JoinReport, type Rule } from "./report";
import { dictionaryRows, givenRules } from "./rules";
import { abbreviationJoin, DICTIONARY_COLUMNS } from "./spec";

const SHARING = { auto: undefined, one: 0, many: 1 } as const;
const MOST_NAMES = 1_000_000;

export const runner = defineRunner(abbreviationJoin, {
  async run(context) {
    const { id, db, tables, inputs, settings, review } = context;
    const sides = [
      { table: inputs.left, column: settings.column },
      { table: inputs.right, column: settings.rightColumn ?? settings.column },
    ] as const;
    const [left, right] = [await distinctNames(context, sides[0]), await distinctNames(context, sides[1])];
    const given = await readDictionary(context, inputs.dictionary);
    const [approved, rejected] = [decidedRules(review, true), decidedRules(review, false)];

    const pairs = joinNames(left, right, {
      dictionary: new Dictionary([...approved, ...given], rejected),
      sharing: SHARING[settings.partners],
      verdicts: decidedPairs(review, left, right),
      progress: (share) => context.progress("Comparing names", share),
    });
    const accepted = pairs.filter(({ score }) => score >= settings.threshold);
    const doubtful = pairs.filter(({ score }) => score < settings.threshold);
    const shown = (pair: Pair): PairExample => ({
      left: left[pair.left]?.text ?? "",
      right: right[pair.right]?.text ?? "",
      score: Math.floor(1000 * pair.score) / 1000,
      evidence: evidenceOf(pair.steps),
    });
    askAboutPairs(review, doubtful, shown);

    const rules = await loadRows(db, DICTIONARY_COLUMNS, dictionaryRows(given, approved, accepted));
    const joinedOn = (side: "left" | "right"): number => new Set(accepted.map((pair) => pair[side])).size;
    const report: JoinReport = {
      left: { names: left.length, joined: joinedOn("left") },
      right: { names: right.length, joined: joinedOn("right") },
      pairs: accepted.length,
      doubtful: doubtful.length,
    };
    const outputs = await writePairs(context, sides, accepted.map(shown), doubtful.map(shown));
    return { outputs: { ...outputs, dictionary: await tables.write(sql`from ${rules}`, { name: id }) }, report };
  },
});

async function distinctNames({ db, tables }: Workbench, { table, column }: Side): Promise<Name[]> {
  const rows = await db.rows<{ text: string }>(sql`
    select distinct ${ident(column)}::varchar as text from ${tables.from(table)}
    where ${ident(column)} is not null order by 1 limit ${MOST_NAMES + 1}`);
  if (rows.length > MOST_NAMES)
    throw new UserError(`"${table.name}" has more than ${count(MOST_NAMES, "different name")}. Join it in parts.`);
  return readNames(rows.map(({ text }) => text));
}

async function readDictionary({ db, tables }: Workbench, table: Table | undefined): Promise<Rule[]> {
  if (!table) return [];
  return givenRules(
    await db.rows(sql`select short::varchar as short, long::varchar as long from ${tables.from(table)} order by all`),
  );
}

function decidedRules(review: Review, apply: boolean): Rule[] {
  return review
    .decisions(abbreviationQuestion)
    .flatMap(({ subject, answer }) => (answer?.apply === apply ? subject : []));
}

function decidedPairs(review: Review, left: readonly Name[], right: readonly Name[]): JoinOptions["verdicts"] {
  const decisions = review.decisions(namePairQuestion);
  if (decisions.length === 0) return [];
  const [ofLeft, ofRight] = [left, right].map((names) => new Map(names.map(({ text }, place) => [text, place])));
  return decisions.flatMap(({ subject, answer }) => {
    const [l, r] = [ofLeft?.get(subject.left), ofRight?.get(subject.right)];
    return answer && l !== undefined && r !== undefined ? { left: l, right: r, match: answer.match } : [];
  });
}
