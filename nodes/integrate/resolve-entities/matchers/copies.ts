import type { Compared } from "../compare/comparer";
import { isSame } from "../compare/levels";
import type { Records } from "../records/records";
import type { Matcher } from "./matcher";

/** The least log odds of two complete records that are the same throughout. */
const OF_A_COPY = 4;

/** A value counts for less the more records hold it, but a row that is there a thousand times is still one row. */
export function withCopies({ fields }: Records, inner: Matcher): Matcher {
  const width = fields.length;
  const last = inner.terms.length;
  function isCopy({ levels }: Compared, pair: number): boolean {
    for (let field = 0; field < width; field++) if (!isSame(levels[pair * width + field] ?? 0)) return false;
    return width > 0;
  }
  return {
    terms: [...inner.terms, { label: "Exact copy", describe: () => "same in every column" }],
    prior: (a, b) => inner.prior(a, b),
    weigh(pairs, pair, into) {
      inner.weigh(pairs, pair, into);
      into[last] = 0;
      if (!isCopy(pairs, pair)) return;
      const bits = into
        .subarray(0, last)
        .reduce((sum, weight) => sum + weight, inner.prior(pairs.left[pair] ?? 0, pairs.right[pair] ?? 0));
      into[last] = Math.max(0, OF_A_COPY - bits);
    },
  };
}
