import { append } from "@/algorithms/grouping";
import { expectedOf } from "../rules/ballot";
import { type Dependency, type Dissent, isLawlike } from "../rules/dissent";
import { type Field, NULL } from "../rules/field";

/** One row's departure from one rule. */
export interface Breach {
  readonly dependency: Dependency;
  readonly dissent: Dissent;
}

/** How one cell stands with the other cells of its row. */
export interface Standing {
  /** How many of them it contradicts. */
  readonly conflicts: number;
  /** How many bear it out. One that would often agree by chance counts as a part. */
  readonly credit: number;
}

/** Agreement that has one chance in eight counts in full. */
const BITS_OF_FULL_CREDIT = 3;

/** Whose word counts more where rules disagree: a written value, a reference table, a written dependency, the best found. */
export function authorityOf({ rule, origin, reference, strength }: Dependency): number {
  if (origin === "written") return rule.kind === "value" ? 5 : reference ? 4 : 2;
  return reference ? 3 : rule.kind === "value" ? 0 : strength;
}

/** The dependencies by the columns that they tie together: the conflict graph of holistic cleaning (Chu et al., 2013). */
export class Web {
  private readonly byDependent = new Map<Field, Dependency[]>();
  private readonly byDeterminant = new Map<Field, Dependency[]>();

  constructor(readonly dependencies: readonly Dependency[]) {
    for (const dependency of dependencies.toSorted((a, b) => authorityOf(b) - authorityOf(a))) {
      append(this.byDependent, dependency.field, dependency);
      for (const field of dependency.given) append(this.byDeterminant, field, dependency);
    }
  }

  /** The rules that say what a column holds, the weightiest first. */
  into(field: Field): readonly Dependency[] {
    return this.byDependent.get(field) ?? [];
  }

  outOf(field: Field): readonly Dependency[] {
    return this.byDeterminant.get(field) ?? [];
  }

  /** The breaches of each row that has any, the weightiest first. */
  breaches(): Map<number, Breach[]> {
    const byRow = new Map<number, Breach[]>();
    for (const dependency of [...this.byDependent.values()].flat()) {
      for (const dissent of dependency.dissents) {
        const breach = { dependency, dissent };
        for (const row of dissent.rows) append(byRow, row, breach);
      }
    }
    return byRow;
  }

  /** The weightiest rule under which other rows, or a reference, bear a cell out. */
  upholder(field: Field, row: number): Dependency | undefined {
    return this.into(field).find((dependency) => upholds(dependency, row));
  }

  standing(field: Field, row: number, breaches: readonly Breach[]): Standing {
    const rivals = new Set<Field>();
    for (const { dependency, dissent } of breaches) {
      if (dissent.kind !== "other" || (authorityOf(dependency) <= 1 && !isLawlike(dependency))) continue;
      if (dependency.field === field) for (const given of dependency.given.slice(0, 1)) rivals.add(given);
      else if (dependency.given.includes(field)) rivals.add(dependency.field);
    }
    const allies = new Map<Field | undefined, number>();
    for (const dependency of [...this.into(field), ...this.outOf(field)]) {
      const ally = dependency.field === field ? dependency.given[0] : dependency.field;
      if (!ally || !upholds(dependency, row)) continue;
      const bits = Math.log2(dependency.field.filled / dependency.field.count(dependency.field.at(row)));
      allies.set(ally, Math.max(allies.get(ally) ?? 0, Math.min(1, bits / BITS_OF_FULL_CREDIT)));
    }
    return { conflicts: rivals.size, credit: [...allies.values()].reduce((sum, credit) => sum + credit, 0) };
  }
}

/** Winning a tie with another row's value is no support. */
function upholds(dependency: Dependency, row: number): boolean {
  const expected = expectedOf(dependency, row);
  if (expected < 0 || expected !== dependency.field.at(row)) return false;
  const { rule, reference, backers, groupOf } = dependency;
  return rule.kind === "value" || reference !== undefined || (backers[groupOf[row] ?? NULL] ?? 0) > 1;
}
