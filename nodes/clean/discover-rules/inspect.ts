import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { rowsOf } from "../rules/dissent";
import { mineDependencies } from "../rules/mine-dependencies";
import { loadSheet } from "../rules/sheet";

export interface BrokenRule {
  readonly given: string;
  readonly column: string;
  readonly violations: number;
}

const FIRM = { leastSupport: 20, leastConfidence: 0.9 };
/** With more rows than this that differ by more than a slip, it is only a tendency. */
const MOST_OTHER_VALUES = 0.02;

/** The firm dependencies of one column on another that some rows break, and not as true exceptions do. */
export async function findBrokenRules(session: Session, table: Table): Promise<BrokenRule[]> {
  const { dependencies } = mineDependencies(await loadSheet(session, table, []), FIRM);
  return dependencies
    .flatMap(({ rule, field, given: [given, second], violations, support, dissents, exceptions }) => {
      const isPlain = rule.kind === "dependency" && !rule.whenColumn && given && !second;
      const others = rowsOf(dissents, ({ kind }) => kind === "other");
      const isBroken =
        violations > 0 &&
        violations <= (1 - FIRM.leastConfidence) * support &&
        others <= MOST_OTHER_VALUES * support &&
        exceptions < 0.5;
      return isPlain && isBroken ? { given: given.name, column: field.name, violations } : [];
    })
    .sort((a, b) => b.violations - a.violations);
}
