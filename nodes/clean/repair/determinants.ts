import type { Dependency } from "../rules/dissent";
import { type Field, NULL } from "../rules/field";
import { distance } from "../rules/likeness";
import { append, type Fix, quoted } from "./fix";
import type { Breach, Standing, Web } from "./web";

const MOST_RIVALS = 500;

/** Finds the rows that are cheaper to mend on the left of their rules: one slip in a ZIP code, not a new city and state. */
export class Determinants {
  private readonly groupsByLeader = new Map<Dependency, Map<number, number[]>>();

  constructor(private readonly web: Web) {}

  fixFor(row: number, breaches: readonly Breach[], standing: (field: Field) => Standing): Fix | undefined {
    for (const { dependency, dissent } of breaches) {
      const [field] = dependency.given;
      if (!field || dissent.kind !== "other" || !isPlain(dependency) || this.web.upholder(field, row)) continue;
      const { conflicts, credit } = standing(field);
      const own = standing(dependency.field);
      if (credit >= conflicts + own.credit || own.conflicts > conflicts) continue;
      const text = field.textAt(row) ?? "";
      const rivals = this.ledBy(dependency, dissent.code);
      // Among short numbers, everything is a slip away from something.
      if (text.length < 4 || rivals.length > MOST_RIVALS) continue;
      const fitting = rivals.filter(
        (code) => distance(text, field.dictionary.text(code) ?? "") === 1 && this.fits(field, code, row),
      );
      const [after] = fitting.sort((a, b) =>
        (field.dictionary.text(a) ?? "") < (field.dictionary.text(b) ?? "") ? -1 : 1,
      );
      if (after === undefined) continue;
      const sure = fitting.length === 1 && conflicts >= 2 && rivals.length <= 0.05 * dependency.leader.length;
      const reason = `It is one slip from the ${field.name} of ${dependency.field.name} ${quoted(dependency.field.textAt(row))}.`;
      return {
        row,
        field,
        after,
        rule: "A slip, going by what follows from it",
        reason,
        confidence: sure ? 0.9 : 0.5,
        sure,
      };
    }
    return undefined;
  }

  /** Whether the row would keep every rule out of a column, if that had this value. */
  private fits(field: Field, code: number, row: number): boolean {
    return this.web.outOf(field).every((dependency) => {
      const [expected, actual] = [dependency.leader[code] ?? NULL, dependency.field.at(row)];
      return !isPlain(dependency) || expected < 0 || actual < 0 || expected === actual;
    });
  }

  private ledBy(dependency: Dependency, code: number): number[] {
    let groups = this.groupsByLeader.get(dependency);
    if (!groups) {
      groups = new Map();
      const least = dependency.reference ? 1 : 2;
      for (const [group, leader] of dependency.leader.entries())
        if ((dependency.backers[group] ?? 0) >= least) append(groups, leader, group);
      this.groupsByLeader.set(dependency, groups);
    }
    return groups.get(code) ?? [];
  }
}

/** Whether a rule's groups are numbered by the codes of its one determinant. */
export function isPlain({ given, groupOf }: Dependency): boolean {
  return given[0]?.codes === groupOf;
}
