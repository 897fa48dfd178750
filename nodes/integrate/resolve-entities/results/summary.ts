import type { Database } from "@/engine/database";
import type { Verdict } from "../clusters/agglomerate";
import type { Partition } from "../clusters/partition";
import { DIFFERENT, findingOf, GRADE, LEVELS, levelCount, SAME } from "../compare/levels";
import { repeatIndex } from "../matchers/probabilistic";
import { originsOf } from "../records/origins";
import { at, possiblePairs } from "../records/records";
import type { BlockingReport, ColumnReport, ResolveReport } from "../report";
import type { Resolution } from "../resolve";
import { estimateAccuracy } from "../review/estimate";
import type { Settings } from "../settings";
import type { Study } from "../study";

/** The report, but for the ids, which depend on the run before. */
export type Summary = Omit<ResolveReport, "ids">;

const MOSTLY = 0.7;
const WORTH_SHOWING = 0.001;

export async function summarise(
  db: Database,
  studied: Study,
  resolution: Resolution,
  { columns, verdicts, settings }: { columns: readonly string[]; verdicts: readonly Verdict[]; settings: Settings },
): Promise<Summary> {
  const { records, estimate } = studied;
  const { contradictions, model } = resolution;
  const origin = await originsOf(
    db,
    contradictions.flatMap(({ verdict }) => [verdict.a, verdict.b]),
  );
  const sizes = entitySizes(resolution.partition);
  const always = verdicts.filter(({ match }) => match).length;
  return {
    records: records.count,
    entities: sizes.reduce((sum, { entities }) => sum + entities, 0),
    sources: records.sources.map(({ name, from, to, duplicateFree, distinct }) => ({
      name,
      records: to - from,
      duplicateFree,
      distinct,
    })),
    sizes,
    columns: describeColumns(studied),
    ignored: columns.filter((column) => !records.fields.some((field) => field.column === column)),
    blocking: describeBlocking(studied),
    matcher: model.text ? "text" : model.probabilistic ? "probabilistic" : "rules",
    learning: estimate ? { rounds: estimate.rounds, converged: estimate.converged } : null,
    estimate: estimateAccuracy(resolution),
    decisions: { always, never: verdicts.length - always },
    contradictions: contradictions.map(({ verdict: { a, b }, against }) => ({
      records: [origin(a), origin(b)],
      against,
    })),
    settings,
    model,
  };
}

function entitySizes(partition: Partition): Summary["sizes"] {
  const entities = new Map<number, number>();
  for (let record = 0; record < partition.clusterOf.length; record++) {
    if (partition.find(record) === record)
      entities.set(partition.size(record), (entities.get(partition.size(record)) ?? 0) + 1);
  }
  return [...entities].map(([records, count]) => ({ records, entities: count })).sort((a, b) => a.records - b.records);
}

function describeColumns({ records: { fields }, estimate }: Study): ColumnReport[] {
  return fields.map(({ column, role, comparison, filled, placeholders }, index) => {
    const rates = estimate?.rates[index];
    const levels = Array.from({ length: levelCount(comparison) - SAME }, (_, turn) => SAME + turn)
      .filter((level) => level !== DIFFERENT)
      .concat(DIFFERENT)
      .map((level) => ({
        finding: findingOf(comparison, level),
        weight: estimate?.model.weights[index * LEVELS + level] ?? 0,
        m: rates?.m[level] ?? 0,
        u: rates?.u[level] ?? 0,
      }))
      .filter(({ m, u }) => Math.max(m, u) >= WORTH_SHOWING);
    const repeats = fields
      .filter(
        (_, other) =>
          other !== index &&
          (estimate?.model.repeats[repeatIndex(fields.length, other, index, GRADE.same)] ?? 0) > MOSTLY,
      )
      .map((other) => other.column);
    return { column, role, comparison, filled, placeholders, levels, repeats };
  });
}

function describeBlocking({ records, candidates }: Study): BlockingReport {
  return {
    rules: candidates.rules.map(({ rule, pairs }) => ({
      keys: rule.map(({ field, part }) => ({ column: at(records.fields, field).column, part })),
      pairs,
    })),
    textSearch: candidates.searched,
    compared: candidates.count,
    reused: candidates.reused,
    possible: possiblePairs(records),
  };
}
