import { linearSumAssignment } from "linear-sum-assignment";

/**
 * The one-to-one assignment with the greatest total gain: for each row its column, or -1.
 * A pair whose gain is not positive is never assigned.
 */
export function assignOneToOne(gains: readonly (readonly number[])[]): number[] {
  const wanted = [...new Set(gains.flatMap((row) => row.flatMap((gain, column) => (gain > 0 ? column : []))))];
  if (wanted.length === 0) return gains.map(() => -1);
  const size = Math.max(gains.length, wanted.length);
  const costs = Array.from({ length: size }, (_, row) =>
    Array.from({ length: size }, (_, index) => -Math.max(0, gains[row]?.[wanted[index] ?? -1] ?? 0)),
  );
  const { rowAssignments } = linearSumAssignment(costs, { maximaze: false });
  return gains.map((row, index) => {
    const column = wanted[rowAssignments[index] ?? -1] ?? -1;
    return (row[column] ?? 0) > 0 ? column : -1;
  });
}
