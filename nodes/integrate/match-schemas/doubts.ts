import type { Review } from "@/engine/runner";
import { columnQuestion } from "./questions";
import type { MatchReport } from "./report";
import { logOdds, type Verdict } from "./scoring";

/** How far, in log odds, a score must be from the threshold, and ahead of a free alternative, to be beyond doubt. */
const MARGIN = { accepted: 1.5, refused: 1.3, rival: 0.7 };

/** `all` are the verdicts on the same source: a target column that one of them fills is no alternative. */
export function isDoubtful({ slot, options }: Verdict, all: readonly Verdict[], threshold: number): boolean {
  const [rival] = options.filter((option) => !all.some((other) => other.slot === option.slot));
  const chosen = options.find((option) => option.slot === slot);
  if (!chosen) return rival !== undefined && logOdds(threshold) - logOdds(rival.score) < MARGIN.refused;
  const isClose = rival !== undefined && logOdds(chosen.score) - logOdds(rival.score) < MARGIN.rival;
  return isClose || logOdds(chosen.score) - logOdds(threshold) < MARGIN.accepted;
}

/** Asks about the doubtful columns, those with the most values at stake first. */
export function askAboutDoubts(review: Review, { targetTable, targets, sources }: MatchReport): void {
  const samplesOf = new Map(targets.map(({ name, samples }) => [name, [...samples]]));
  const doubts = sources
    .flatMap(({ name: source, rows, columns }) =>
      columns.map((column) => ({ source, columns, column, stake: rows * column.filled })),
    )
    .filter(({ column, stake }) => column.doubtful && stake > 0)
    .sort((a, b) => b.stake - a.stake);
  for (const { source, columns, column } of doubts) {
    review.ask(columnQuestion, {
      subject: { source, column: column.name, targetTable },
      detail: {
        samples: [...column.samples],
        candidates: column.candidates.map((option) => ({ ...option, samples: samplesOf.get(option.target) ?? [] })),
        targets: [...samplesOf.keys()],
        taken: columns.flatMap((other) => (other !== column && other.status === "matched" && other.target) || []),
      },
      suggestion: { target: column.status === "matched" ? column.target : null },
    });
  }
}
