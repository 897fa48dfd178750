import { ballotOn, type Vote } from "./ballot";
import { beatsChance, liftOf } from "./chance";
import { type Dependency, examine, rowsOf } from "./dissent";
import type { Field } from "./field";
import type { Thresholds } from "./mine-dependencies";
import { fieldOf, type Reference, type Sheet } from "./sheet";

/** Even reference data has a few faults. */
const LEAST_AGREEMENT = 0.95;
const MOST_PAIRED = 6;
const FEW_ROWS = 10;

/**
 * The dependencies among the shared columns that hold in a reference table, and that the sheet mostly keeps too. The
 * sheet's key is left out, as another table's ids need not be the same.
 */
export function mineReference(sheet: Sheet, reference: Reference, { leastSupport }: Thresholds): Dependency[] {
  const shared = [...reference.fields.values()].filter(({ name }) => name !== sheet.key);
  const informative = shared.filter(({ distinct }) => distinct > 1 || reference.rows === 1);
  const paired = informative
    .filter(({ distinct, filled }) => distinct < LEAST_AGREEMENT * filled)
    .slice(0, MOST_PAIRED);
  const pairs = paired.flatMap((first, index) => paired.slice(index + 1).map((second) => [first, second]));
  return shared.flatMap((field) => {
    const found: Dependency[] = [];
    for (const fields of [...informative.map((one) => [one]), ...pairs]) {
      const given = fields.map(({ name }) => name);
      const isImplied = found.some((known) => known.given.every(({ name }) => given.includes(name)));
      if (fields.includes(field) || isImplied) continue;
      const ballot = ballotOn(sheet, { kind: "dependency", column: field.name, given, reference: reference.name });
      if (!holdsIn(ballot, field, shared.length ** 2)) continue;
      const dependency = examine(ballot, "found");
      const reach = dependency.support + rowsOf(dependency.dissents, ({ kind }) => kind === "blank");
      const isSupported =
        reach > 0 && Math.max(reach, reference.rows) >= Math.min(leastSupport, sheet.rows + reference.rows);
      if (isSupported && carriesOver(dependency, fieldOf(reference, field.name))) found.push(dependency);
    }
    return found;
  });
}

/** Either the determinant is all but a key, or its repeats agree far beyond chance. */
function holdsIn({ backers, voters }: Vote, field: Field, tries: number): boolean {
  const sum = (counts: Int32Array, less = 0): number =>
    counts.reduce((total, count) => total + Math.max(0, count - less), 0);
  const [rows, trials] = [sum(voters), sum(voters, 1)];
  if (sum(backers) < LEAST_AGREEMENT * rows) return false;
  const baseline = field.counts.reduce((most, count) => Math.max(most, count), 0) / field.filled;
  const score = { trials, strength: sum(backers, 1) / trials, baseline };
  const isExact = score.strength === 1;
  return trials <= (1 - LEAST_AGREEMENT) * rows || isExact || (liftOf(score) >= 0.8 && beatsChance(score, tries));
}

/** Any column follows from a key, so columns that only share a name show themselves by the sheet's disagreeing. */
function carriesOver({ field, given, trials, strength }: Dependency, theirs: Field): boolean {
  if (trials === 0)
    return given.every(({ form }) => !form.isAmount) || given.some(({ name }) => /id|code|zip|no$/i.test(name));
  if (trials < FEW_ROWS) return strength >= 0.5;
  if (theirs.distinct === 1) return strength >= 0.9;
  const byChance = theirs.counts.reduce((sum, count, code) => sum + count * field.count(code), 0);
  return liftOf({ trials, strength, baseline: byChance / theirs.filled / field.filled }) >= 0.5;
}
