import { shared } from "@/algorithms/shared-arrays";
import type { Compared } from "../compare/comparer";
import { GRADE, gradeTable, LEVELS, OWN } from "../compare/levels";
import type { Records } from "./records";
import { subjectOf } from "./subject";

/** A source seems free of duplicates if fewer of its records than this have a twin in it. */
const FEW_TWINS = 0.1;

/**
 * Marks the sources that seem to list each thing once, though nobody said so. That is taken as evidence, never as a
 * constraint: a twin, which is a record with the same name and nothing that differs, has no rivals.
 */
export function markDistinct(records: Records, chunks: Iterable<Compared>): Pick<Records, "sources" | "twins"> {
  const { lead, isPerson } = subjectOf(records);
  if (records.sources.length < 2 || lead < 0 || isPerson) return { sources: records.sources };
  const twins = shared(Uint8Array, records.count);
  for (const chunk of chunks) markTwins(records, lead, chunk, twins);
  const sources = records.sources.map((source) => {
    const share =
      twins.subarray(source.from, source.to).reduce((sum, twin) => sum + twin, 0) / (source.to - source.from);
    return { ...source, distinct: source.duplicateFree || share < FEW_TWINS };
  });
  return { sources, twins };
}

function markTwins(records: Records, lead: number, { left, right, levels }: Compared, twins: Uint8Array): void {
  const width = records.fields.length;
  const grades = gradeTable(records.fields);
  for (let pair = 0; pair < left.length; pair++) {
    const [a = 0, b = 0] = [left[pair], right[pair]];
    const gradeAt = (field: number): number => grades[field * LEVELS + (levels[pair * width + field] ?? 0)] ?? 0;
    if (
      records.sourceOf[a] !== records.sourceOf[b] ||
      gradeAt(lead) < GRADE.close ||
      (levels[pair * width + lead] ?? 0) > OWN
    )
      continue;
    if (
      records.fields.every(
        ({ role }, field) => role === "category" || gradeAt(field) === GRADE.absent || gradeAt(field) >= GRADE.close,
      )
    )
      twins[a] = twins[b] = 1;
  }
}
