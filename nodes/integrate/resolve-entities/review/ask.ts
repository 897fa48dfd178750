import type { RunContext } from "@/engine/runner";
import type { Sql } from "@/engine/sql";
import { pairQuestion } from "../questions";
import { originsOf } from "../records/origins";
import type { Records } from "../records/records";
import type { Resolution } from "../resolve";
import { mostInformative } from "./doubts";
import { cellsOf, weighEvidence } from "./explain";
import { pairName } from "./verdicts";

/** Few enough that each round is chosen with what the last one taught. */
const ROUND = 5;

export async function askRound(
  { db, review }: Pick<RunContext, "db" | "review">,
  { rows, columns, records }: { rows: Sql; columns: readonly string[]; records: Records },
  resolution: Resolution,
  skipped: ReadonlySet<string>,
): Promise<void> {
  let wanted = Math.min(ROUND, review.questionsLeft);
  if (wanted <= 0) return;
  const open = resolution.doubts.filter((doubt) => !skipped.has(pairName(doubt)));
  for (const { a, b, merged } of mostInformative(resolution, open)) {
    const origin = await originsOf(db, [a, b]);
    const subject = pairQuestion.subject.parse({ records: [origin(a), origin(b)] });
    const detail = {
      cells: await cellsOf(db, rows, columns, subject.records),
      ...weighEvidence(records, resolution.links.matcher, [a, b], resolution.links.bitsBetween(a, b)),
    };
    if (review.ask(pairQuestion, { subject, detail, suggestion: { match: merged } }) && --wanted === 0) return;
  }
}
