import type { Table } from "@/core/table";
import { quotedList } from "@/core/words";
import { literalRows } from "@/engine/literal-rows";
import { defineRunner } from "@/engine/runner";
import { sql } from "@/engine/sql";
import { compareSources } from "./comparisons";
import { askAboutDoubts, isDoubtful } from "./doubts";
import { type Matching, matchToTarget } from "./given-target";
import { type Profile, profileTable, shownValues } from "./profile";
import { isRecordKey, proposeTarget } from "./proposed-target";
import type { MatchReport, MatchStatus, SourceColumnReport } from "./report";
import { gatherRulings, type MatchContext, type Ruling, type Rulings } from "./rulings";
import { sampleColumns } from "./sample";
import { candidatesOf, type Slot, type Verdict } from "./scoring";
import { MATCH_COLUMNS, matchSchemas } from "./spec";

const REASONS: Partial<Record<MatchStatus, string>> = {
  answered: "An answer says so.",
  fixed: "It is fixed in the settings.",
  own: "The target column was proposed from it.",
};

export const runner = defineRunner(matchSchemas, {
  parts: [sampleColumns, compareSources],
  async run(context) {
    const { inputs, review, warn } = context;
    const rulings = gatherRulings(context);
    const matching = inputs.target
      ? await matchToTarget(context, inputs.target, rulings)
      : await matchToEachOther(context, rulings);

    const report = reportOn(context, matching, rulings);
    askAboutDoubts(review, report);
    const idle = report.sources.filter(({ columns }) => columns.every((column) => column.target === null));
    if (idle.length > 0) warn(`No column of ${quotedList(idle.map(({ name }) => name))} matches the target.`);
    return { outputs: { matches: await writeMatches(context, matching, report) }, report };
  },
});

async function matchToEachOther(context: MatchContext, rulings: Rulings): Promise<Matching> {
  const { inputs, settings, warn } = context;
  if (inputs.context.length > 0) warn("The data context is not used: it is tied to a target, and there is none.");
  const samples = await context.parts(sampleColumns, inputs.sources);
  const profiles = inputs.sources.map((table, index) => profileTable(table, samples[index] ?? []));
  return proposeTarget(profiles, rulings, settings.threshold);
}

function reportOn({ inputs, settings }: MatchContext, { slots, verdicts }: Matching, rulings: Rulings): MatchReport {
  const examplesOf = ({ example, context = [], exemplars }: Slot): Profile | undefined =>
    [example, ...context, ...exemplars].find((profile) => profile?.content);
  const live = new Set(slots);
  const describe = (verdict: Verdict, _: number, all: readonly Verdict[]): SourceColumnReport => {
    const { profile, slot } = verdict;
    const status = statusOf(verdict, rulings.get(profile));
    const shown = { ...verdict, options: verdict.options.filter((option) => live.has(option.slot)) };
    const candidates = candidatesOf(shown);
    return {
      name: profile.column,
      type: profile.type,
      filled: profile.sample.filled / Math.max(1, profile.sample.rows),
      samples: shownValues(profile),
      target: slot?.name ?? null,
      score: slot ? (status === "matched" ? (candidates[0]?.score ?? 1) : 1) : null,
      status,
      doubtful: !rulings.has(profile) && status !== "key" && isDoubtful(shown, all, settings.threshold),
      candidates,
    };
  };
  return {
    targetTable: inputs.target?.name ?? null,
    targets: slots.map((slot) => {
      const profile = examplesOf(slot);
      return { name: slot.name, samples: profile ? shownValues(profile) : [] };
    }),
    sources: inputs.sources.map(({ name, rows }, index) => ({
      name,
      rows,
      columns: (verdicts[index] ?? []).map(describe),
    })),
  };
}

function statusOf({ profile, slot, options }: Verdict, ruling: Ruling | undefined): MatchStatus {
  if (ruling) return ruling.by;
  if (!slot) return isRecordKey(profile) ? "key" : "unmatched";
  return options[0]?.slot === slot ? "matched" : "own";
}

function writeMatches(
  { id, tables }: MatchContext,
  { slots, verdicts }: Matching,
  report: MatchReport,
): Promise<Table> {
  const positions = new Map(slots.map(({ name }, index) => [name, index + 1]));
  const rows = report.sources.flatMap(({ name: source, columns }, sourceIndex) =>
    columns.flatMap(({ name, target, score, status, candidates }, index) => {
      if (target === null) return [];
      return {
        source,
        source_column: name,
        target_column: target,
        score,
        target_position: positions.get(target),
        part: verdicts[sourceIndex]?.[index]?.part ?? 1,
        reason: REASONS[status] ?? candidates[0]?.reason,
      };
    }),
  );
  const query = sql`from (${literalRows(MATCH_COLUMNS, rows)}) order by source, target_position, part, source_column`;
  return tables.write(query, { name: id });
}
