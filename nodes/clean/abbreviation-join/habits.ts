import { clamp } from "@/algorithms/odds";
import { isLabel } from "@/algorithms/spelling";
import { type Alignment, isTrivial, PRIOR_BITS, priorBits } from "./align";
import type { Dictionary } from "./dictionary";
import type { Name } from "./names";
import type { Step, StepKind } from "./report";

/** How one phrase of the longer names was seen written. The empty form means that it was left out. */
interface Forms {
  readonly counts: Map<string, number>;
  total: number;
  most: number;
}

const REORDERING_BITS = 3;
const MOST_SURPRISE = 3;
const OTHER_MEANING_BITS = 3;
const WHOLE_WORD_BITS = 3;
const LEAST_REPLACEMENTS = 3;
/** However long two names are, they may be siblings that differ in one word. So agreement is worth no more than this. */
const MOST_AGREEMENT = 8.5;
/** The odds that a name has a partner at all, and that a stranger has the same number of words. */
const STARTING_BITS = 4;

/** The words of a column, with the number of names that have each. */
export class WordCounts {
  readonly size: number;
  private readonly counts = new Map<string, number>();

  constructor(names: readonly Name[]) {
    this.size = names.length;
    for (const { words } of names) for (const word of words) this.counts.set(word, this.of(word) + 1);
  }

  of(word: string): number {
    return this.counts.get(word) ?? 0;
  }
}

/** The learned dictionary: how these two columns abbreviate, and what they leave out. It prices alignments. */
export class Habits {
  private readonly forms = new Map<string, Forms>();
  private readonly shortUses = new Map<string, number>();
  private readonly kinds = new Map<StepKind, number>();
  private readonly examples: number;

  constructor(
    private readonly dictionary: Dictionary,
    examples: readonly Alignment[],
  ) {
    this.examples = examples.length;
    for (const { steps } of examples) {
      for (const { kind, short, long } of steps) {
        const forms = this.forms.get(long) ?? { counts: new Map<string, number>(), total: 0, most: 0 };
        const count = (forms.counts.get(short) ?? 0) + 1;
        forms.counts.set(short, count);
        forms.total++;
        if (short) forms.most = Math.max(forms.most, count);
        this.forms.set(long, forms);
        this.kinds.set(kind, this.usesOf(kind) + 1);
        this.shortUses.set(short, (this.shortUses.get(short) ?? 0) + 1);
      }
    }
  }

  /**
   * The log odds that the two names are of one thing, before rivals are heard. `column` is that of the longer name.
   * An alignment that was among the examples is left out of the counts, so that it cannot vouch for itself.
   */
  weigh({ steps, reordered }: Alignment, column: WordCounts, wasExample: boolean): number {
    let agreement = STARTING_BITS - Math.log2(column.size);
    let [matched, omissions, shortenings, dearest] = [0, 0, 0, 0];
    let cost = reordered ? REORDERING_BITS : 0;
    for (const step of steps) {
      const bits = this.cost(step, column, wasExample);
      agreement += this.information(step, column);
      if (step.kind === "dropped" || step.kind === "added") omissions += bits;
      else if (!step.short || !step.long || step.kind === "replaced" || step.kind === "misspelling") cost += bits;
      else [matched, shortenings, dearest] = [matched + 1, shortenings + bits, Math.max(dearest, bits)];
    }
    // One word more matters most in a short name: `Sudan`, `South Sudan`. Who shortens one word oddly does so with the next.
    cost += omissions * (0.9 + 0.7 / Math.max(1, matched)) + 0.6 * dearest + 0.4 * shortenings;
    if (steps.length === 1 && steps.some(isNearlyWhole) && !steps.some((step) => this.dictionary.verdictOn(step)))
      cost += 2 * WHOLE_WORD_BITS;
    return Math.min(agreement, MOST_AGREEMENT) - cost;
  }

  cost(step: Step, column: WordCounts, wasExample: boolean): number {
    if (step.kind === "same") return 0;
    const verdict = this.dictionary.verdictOn(step);
    if (verdict !== undefined) return verdict ? 0 : Number.POSITIVE_INFINITY;
    const prior = priorBits(step);
    if (isTrivial(step)) return prior;

    const { kind, short, long } = step;
    const own = wasExample ? 1 : 0;
    const forms = this.forms.get(long);
    const seen = Math.max(0, (forms?.counts.get(short) ?? 0) - own);
    const share = (chances: number): number =>
      seen === 0 ? prior : -2.5 * Math.log2(seen / (Math.max(seen, chances - own) + 1));
    switch (kind) {
      case "subtitle":
        return Math.min(prior, -Math.log2((this.usesOf(kind) + 1) / (this.examples + 8)) / 2);
      case "dropped":
        // A word that most names have, such as "Department", says little.
        return Math.min(prior, share(forms?.total ?? 0), isLabel(long) ? prior : commonness(long, column));
      case "added":
      case "aside":
        return Math.min(prior, share(this.shortUses.get(short) ?? 0));
      case "replaced": {
        const isHabit = seen >= LEAST_REPLACEMENTS && column.of(short) === 0 && !(isLabel(short) && isLabel(long));
        return isHabit ? Math.min(prior, 1 + 2 * share(this.shortUses.get(short) ?? 0)) : prior;
      }
      default: {
        // Witten and Bell: a word that has been written in many ways may well be written in another.
        const novelty = forms?.counts.size ?? 1;
        const surprise = Math.log2((Math.max(seen, (forms?.most ?? 0) - own) + novelty) / (seen + novelty));
        const otherMeaning = this.dictionary.defines(short) ? OTHER_MEANING_BITS : 0;
        return (
          (prior + this.rarity(kind) + wholeWordBits(step, column)) / (1 + seen) +
          Math.min(surprise, MOST_SURPRISE) +
          otherMeaning
        );
      }
    }
  }

  private usesOf(kind: StepKind): number {
    return this.kinds.get(kind) ?? 0;
  }

  /** Where words are nearly always cut short, an acronym or a skeleton is more likely to be a coincidence. */
  private rarity(kind: StepKind): number {
    if (kind === "joined") return 0;
    return clamp(Math.log2((this.usesOf("prefix") + 10) / (this.usesOf(kind) + 10)) - 2, 0, MOST_SURPRISE);
  }

  /** How unlikely a stranger is to fit this step, in bits. */
  private information(step: Step, column: WordCounts): number {
    const { kind, short, long } = step;
    if (this.dictionary.verdictOn(step) && short && long) return Math.log2(column.size) + MOST_AGREEMENT;
    if (!short || !long || kind === "replaced") return 0;
    const letters = Math.min(short.length, long.length);
    if (kind === "acronym") return 4 * letters;
    const spelled = 1.5 + (kind === "contraction" ? 2 : 2.5) * letters;
    return Math.min(spelled, 6 + Math.log2(column.size / Math.max(1, column.of(long))));
  }
}

function commonness(word: string, column: WordCounts): number {
  const share = column.of(word) / (column.size + 3);
  return share > 0.25 ? -2 * Math.log2(Math.min(1, share)) : PRIOR_BITS.dropped;
}

function isNearlyWhole({ kind, short, long }: Step): boolean {
  const saved = Math.abs(long.length - short.length);
  return short.length >= 5 && saved <= 2 && kind !== "same" && kind !== "joined" && long !== `${short}s`;
}

/** `Niger` is hardly short for `Nigeria`: little is saved, or the longer names use it as a word in its own right. */
function wholeWordBits(step: Step, column: WordCounts): number {
  const { kind, short, long } = step;
  if (kind === "joined" || kind === "acronym" || short.length < 4) return 0;
  return (
    (isNearlyWhole(step) ? WHOLE_WORD_BITS : 0) +
    (column.of(short) > 0 && short.length < long.length ? WHOLE_WORD_BITS : 0)
  );
}
