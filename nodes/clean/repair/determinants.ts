import { append } from "@/algorithms/grouping";
import type { Dependency } from "../rules/dissent";
import { type Field, NULL } from "../rules/field";
import { distance } from "../rules/likeness";
import { type Fix, quoted } from "./fix";
import type { Breach, Standing, Web } from "./web";

const MOST_RIVALS = 500;
const FEW_RIVALS = 30;

function certainty(sure: boolean): Pick<Fix, "sure" | "confidence"> {
  return { sure, confidence: sure ? 0.9 : 0.5 };
}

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
      const near = this.nearest(field, dependency, row);
      if (near) return { ...near, ...certainty(near.sure && conflicts >= 2) };
    }
    return undefined;
  }

  /** Values that no rule has met, and that the rest of their row puts a slip from one that is known. */
  strays(): Fix[] {
    const plain = this.web.dependencies.filter((dependency) => isPlain(dependency) && dependency.strength >= 0.85);
    return [...new Set(plain.flatMap(({ given }) => given))].flatMap((field) => {
      const [finest] = plain
        .filter(({ given }) => given[0] === field)
        .sort((a, b) => Number(!a.reference) - Number(!b.reference) || b.field.distinct - a.field.distinct);
      if (!finest || field.type !== "VARCHAR" || !(field.form.isCode || finest.reference)) return [];
      const fixes: Fix[] = [];
      for (let row = 0; row < field.codes.length; row++) {
        const code = field.at(row);
        const isStray = finest.reference ? (finest.leader[code] ?? NULL) < 0 : field.count(code) <= 2;
        if (code < 0 || !isStray || this.web.upholder(field, row)) continue;
        // A code that looks right may well be a new one, next to an old.
        const isMisshapen = field.form.isMisshapen(field.textAt(row) ?? "");
        const near = isMisshapen || finest.reference ? this.nearest(field, finest, row) : undefined;
        if (near)
          fixes.push({
            ...near,
            ...certainty(near.sure && isMisshapen && !field.form.isMisshapen(field.dictionary.text(near.after) ?? "")),
          });
      }
      return fixes;
    });
  }

  /** A value one slip from the row's own, with which it would keep its rules. It is sure if no other is, and few could be. */
  private nearest(field: Field, dependency: Dependency, row: number): Omit<Fix, "confidence"> | undefined {
    const text = field.textAt(row) ?? "";
    const textOf = (code: number): string => field.dictionary.text(code) ?? "";
    const rivals = this.ledBy(dependency, dependency.field.at(row));
    // Among short numbers, everything is a slip away from something.
    if (text.length < 4 || rivals.length > MOST_RIVALS) return undefined;
    const fitting = rivals.filter((code) => distance(text, textOf(code)) === 1 && this.fits(field, code, row));
    const [after] = fitting.sort((a, b) => (textOf(a) < textOf(b) ? -1 : 1));
    if (after === undefined) return undefined;
    const reason = `It is one slip from a ${field.name} of ${dependency.field.name} ${quoted(dependency.field.textAt(row))}.`;
    return {
      row,
      field,
      after,
      rule: "A slip, going by what follows from it",
      reason,
      sure: fitting.length === 1 && rivals.length <= FEW_RIVALS,
    };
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
        if (leader >= 0 && (dependency.backers[group] ?? 0) >= least) append(groups, leader, group);
      this.groupsByLeader.set(dependency, groups);
    }
    return groups.get(code) ?? [];
  }
}

/** Whether a rule's groups are numbered by the codes of its one determinant. */
export function isPlain({ given, groupOf }: Dependency): boolean {
  return given[0]?.codes === groupOf;
}
