import { append } from "@/algorithms/grouping";
import { addTo } from "@/algorithms/lists";
import type { Dependency } from "../rules/dissent";
import type { Field } from "../rules/field";
import type { Sheet } from "../rules/sheet";

const MOST_VALUES_OF_A_CAUSE = 30;

/** Whether a column is mostly empty, or empty just where another has certain values, as a collected order has no address. */
export function blanksAreMeant({ rows, fields }: Sheet, field: Field): boolean {
  const blanks = rows - field.filled;
  if (blanks > rows / 2) return true;
  return [...fields.values()].some((cause) => {
    if (cause === field || blanks < 5 || cause.distinct > MOST_VALUES_OF_A_CAUSE) return false;
    const empty = new Int32Array(cause.counts.length);
    for (let row = 0; row < rows; row++) if (field.at(row) < 0 && cause.at(row) >= 0) addTo(empty, cause.at(row), 1);
    const explained = empty.reduce((sum, count, code) => sum + (count === cause.count(code) ? count : 0), 0);
    return explained >= 0.9 * blanks;
  });
}

const LEAST_EXEMPT = 3;

/** The rows that break a rule together with most others of their kind, as when one branch has codes of its own. */
export function exemptRows({ fields }: Sheet, { field, given, dissents }: Dependency): Set<number> {
  const rows = dissents.flatMap((dissent) => (dissent.kind === "other" ? dissent.rows : []));
  const causes = [...fields.values()].filter(
    (cause) => cause !== field && !given.includes(cause) && cause.distinct < cause.filled,
  );
  return new Set(
    causes.flatMap((cause) => {
      const byValue = new Map<number, number[]>();
      for (const row of rows) if (cause.at(row) >= 0) append(byValue, cause.at(row), row);
      return [...byValue].flatMap(([code, kin]) =>
        kin.length >= LEAST_EXEMPT && kin.length > cause.count(code) / 2 ? kin : [],
      );
    }),
  );
}
