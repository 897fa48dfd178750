import { defineRunner } from "@/engine/runner";
import { ident, joined, raw, sql } from "@/engine/sql";
import { evaluateAgainstTruth } from "./against-truth";
import { audit } from "./audit";
import { stageMembers } from "./members";
import { evaluateMatches, SCORE_COLUMNS } from "./spec";

export const runner = defineRunner(evaluateMatches, {
  async run(context) {
    const { id, tables, inputs, settings } = context;
    await stageMembers(context);
    const { report, errors } = await (inputs.truth || settings.trueEntity
      ? evaluateAgainstTruth(context)
      : audit(context));

    const figures: Record<string, number | null | undefined> = {
      precision: report.precision,
      recall: report.recall,
      f1: report.f1,
      precision_low: report.interval?.[0],
      precision_high: report.interval?.[1],
      pairs_found: report.found,
      pairs_right: report.right,
      pairs_true: report.true,
      pairs_lost_in_blocking: report.missed?.lostInBlocking,
      pairs_scored_low: report.missed?.scoredLow,
    };
    const scores = SCORE_COLUMNS.map(
      ({ name, type }) => sql`${figures[name]?.toString() ?? null}::${raw(type)} as ${ident(name)}`,
    );
    const wrongPairs = sql`
      select one.source as left_source, one.key as left_key, other.source as right_source, other.key as right_key, error
      from (${errors}) join members as one on one.r = a join members as other on other.r = b`;
    const outputs = {
      scores: await tables.write(sql`select ${joined(scores)}`, { name: id }),
      errors: await tables.write(wrongPairs, { name: `${id}_errors`, sort: true }),
    };
    return { outputs, report };
  },
});
