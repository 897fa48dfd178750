import { UserError } from "@/core/errors";
import type { Json } from "@/core/json";
import type { Decision } from "@/core/question";
import { GIVEN_PORT } from "@/core/tuning";
import { count } from "@/core/words";
import { digestJson } from "@/engine/digest";
import { defineRunner, type RunContext } from "@/engine/runner";
import { answersJudge } from "./goals/answers";
import { criteriaJudge } from "./goals/criteria";
import type { Judge } from "./goals/judge";
import { measureJudge } from "./goals/measure";
import { triedTables, writeRanking } from "./ranking";
import type { TuneReport } from "./report";
import { combinationsOf, rungsFor } from "./schedule";
import { type Goal, gridSize, labelOf, type TuneSettings } from "./settings";
import { givenName, sampled, withinPlan } from "./shared-inputs";
import { selfTune } from "./spec";
import { type Candidate, type Trial, Trials } from "./trial";

type Context = RunContext<typeof selfTune.inputs, TuneSettings> & Required<Pick<RunContext, "search">>;

export const runner = defineRunner(selfTune, {
  async run({ search, ...rest }) {
    if (!search) throw new Error("A tuning step needs a search.");
    const context = { ...rest, search };
    const { settings, warn } = context;
    const judge = judgeOf(settings.goal, search.decisions);
    const trials = new Trials(context, settings, judge);
    if (judge.lacking && settings.vary.length > 0) warn(`Nothing was tuned. ${judge.lacking}`);
    const ranked = judge.lacking || settings.vary.length === 0 ? [] : await race(context, trials, judge);
    const chosen = choose(context, ranked);

    const report: TuneReport = {
      varied: settings.vary.map(({ node, setting }) => ({ node, setting })),
      goal: judge.description,
      prefer: judge.prefer,
      candidates: ranked.map(({ volatile: _, ...trial }, place) => ({
        ...trial,
        tables: triedTables(ranked[place] as Trial).map(({ name }) => name),
      })),
      chosen: chosen?.number ?? null,
      combinations: gridSize(settings.vary),
    };
    return {
      outputs: {
        candidates: await writeRanking(context, settings.vary, ranked, chosen),
        tried: ranked.flatMap(triedTables),
      },
      report,
      tuning: chosen && trials.tuningOf(chosen),
      volatile: ranked.some(({ volatile }) => volatile),
    };
  },
});

function judgeOf(goal: Goal, decisions: readonly Decision[]): Judge {
  if (goal.kind === "sql") return measureJudge(goal);
  return goal.kind === "answers" ? answersJudge(goal.output, decisions) : criteriaJudge(goal);
}

/** Tries the candidates rung by rung. Those that got further come first, and the user's pick always gets to the end. */
async function race(context: Context, trials: Trials, judge: Judge): Promise<Trial[]> {
  const { settings, search, seed } = context;
  const given = Object.fromEntries(context.arrivals(GIVEN_PORT).map((arrival, index) => [givenName(index), arrival]));
  const bulk = [...new Set(search.bulk.map((wire) => withinPlan(search, wire).step))];
  const rows = bulk.flatMap((name) => given[name]?.tables ?? []).reduce((sum, table) => sum + table.rows, 0);
  const { mostRows = rows } = settings;
  const scale = rows > 2 * mostRows ? mostRows / rows : 1;
  const rungs = rungsFor(gridSize(settings.vary), settings.budget, scale * rows).map((rung) => ({
    ...rung,
    share: scale * rung.share,
  }));

  const combinations = combinationsOf(settings.vary, rungs[0]?.candidates ?? 0, seed);
  const picked = pickedValues(settings);
  if (picked && !combinations.some((values) => isSame(values, picked))) combinations.push(picked);
  let field: Candidate[] = combinations.map((values, index) => ({ number: index + 1, values }));
  let ranked: Trial[] = [];
  for (const [rung, { share }] of rungs.entries()) {
    context.progress(`Trying ${count(field.length, "candidate")}`, rung / rungs.length);
    const tried = await trials.run(field, await sampled(context, given, bulk, share, judge.records), share);
    ranked = [...tried, ...ranked.filter(({ number }) => !tried.some((trial) => trial.number === number))];
    const places = rungs[rung + 1]?.candidates ?? 0;
    field = tried.filter(({ values }, place) => place < places || isSame(values, picked));
  }
  return ranked;
}

function pickedValues({ vary, pick }: TuneSettings): Json[] | undefined {
  const labels = vary.map(labelOf);
  return pick && labels.every((label) => Object.hasOwn(pick, label))
    ? labels.map((label) => pick[label] ?? null)
    : undefined;
}

function isSame(values: readonly Json[], others: readonly Json[] | undefined): boolean {
  return others !== undefined && digestJson(values) === digestJson(others);
}

function choose({ settings, warn }: Context, ranked: readonly Trial[]): Trial | undefined {
  const [best] = ranked;
  if (!best) return undefined;
  if (!best.outcome) throw new UserError(`No candidate could be scored. The first: ${best.error}`);
  const failed = ranked.filter(({ outcome }) => !outcome);
  if (failed.length > 0)
    warn(`${count(failed.length, "candidate")} of ${ranked.length} failed. The first: ${failed[0]?.error}`);
  const picked = ranked.find(({ values, outcome }) => outcome && isSame(values, pickedValues(settings)));
  if (settings.pick && !picked)
    warn("Your pick failed, or does not name every varied setting. The best flows on instead.");
  return picked ?? best;
}
