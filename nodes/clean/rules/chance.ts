/** How often a rule foretold a cell, beside how often a guess would have. */
export interface Score {
  readonly trials: number;
  readonly strength: number;
  readonly baseline: number;
}

/** The share of a guess's mistakes that the rule avoids. */
export function liftOf({ strength, baseline }: Score): number {
  return baseline >= 1 ? 0 : (strength - baseline) / (1 - baseline);
}

/** Whether guessing would hardly ever do as well, in any of so many tries (Chernoff's bound, corrected as by Bonferroni). */
export function beatsChance({ trials, strength, baseline }: Score, tries: number): boolean {
  if (strength <= baseline) return false;
  const term = (p: number, q: number): number => (p > 0 ? p * Math.log(p / q) : 0);
  return trials * (term(strength, baseline) + term(1 - strength, 1 - baseline)) >= Math.log(10 * tries);
}
