import type { Compared } from "../compare/comparer";
import { GRADE, gradeTable, LEVELS } from "../compare/levels";
import { eachHasOwnWord } from "../compare/words";
import type { Records } from "../records/records";
import { subjectOf } from "../records/subject";
import type { Matcher } from "./matcher";

/** The most that the log odds of two housemates can be: apart, but worth a question, as one name may be a nickname. */
const OF_HOUSEMATES = -2;

/**
 * Where a whole name is one column, a relative's is much like it, and that would add to all that an address says. So two
 * people whose names each have a word of their own are one only if a detail of their own agrees, such as an email.
 */
export function withHouseholds(records: Records, inner: Matcher): Matcher {
  const { fields } = records;
  const { lead, shared } = subjectOf(records);
  if (fields[lead]?.role !== "person-name" || fields[lead].comparison !== "words") return inner;
  const grades = gradeTable(fields);
  const last = inner.terms.length;
  const ofHome = [...fields.keys()].filter((field) => shared[field]);
  const own = [...fields.keys()].filter(
    (field) => field !== lead && !shared[field] && fields[field]?.role !== "category",
  );

  function areHousemates({ levels }: Compared, pair: number): boolean {
    const row = pair * fields.length;
    if (!eachHasOwnWord(levels[row + lead] ?? 0)) return false;
    const agrees = (field: number): boolean =>
      (grades[field * LEVELS + (levels[row + field] ?? 0)] ?? 0) >= GRADE.close;
    return ofHome.some(agrees) && !own.some(agrees);
  }
  return {
    terms: [...inner.terms, { label: "Household", describe: () => "another name, and only the home in common" }],
    prior: (a, b) => inner.prior(a, b),
    weigh(pairs, pair, into) {
      inner.weigh(pairs, pair, into);
      let bits = inner.prior(pairs.left[pair] ?? 0, pairs.right[pair] ?? 0);
      for (let term = 0; term < last; term++) bits += into[term] ?? 0;
      into[last] = bits > OF_HOUSEMATES && areHousemates(pairs, pair) ? OF_HOUSEMATES - bits : 0;
    },
  };
}
