import { grouped } from "@/algorithms/grouping";
import { align, isTrivial } from "../abbreviation-join/align";
import { Candidates } from "../abbreviation-join/candidates";
import { Dictionary } from "../abbreviation-join/dictionary";
import { Habits, WordCounts } from "../abbreviation-join/habits";
import { readNames } from "../abbreviation-join/names";
import { ruleKey, type Step } from "../abbreviation-join/report";
import { settleRivals } from "../abbreviation-join/rivalry";
import type { Form } from "./forms";

/** An abbreviation of a value that is rarer than all of these is not worth a question. */
const MOST_FORMS = 20_000;
const LEAST_BELIEF = 0.5;
const LEAST_USES = 3;

/** Pairs of forms of which one is short for the other and for no third. It is the abbreviation join, of a column with itself. */
export function abbreviationsAmong(all: readonly Form[]): { short: Form; long: Form; belief: number }[] {
  const forms = all.slice(0, MOST_FORMS);
  const names = readNames(forms.map(({ spellings }) => spellings[0]?.value ?? ""));
  const dictionary = new Dictionary();
  const [candidates, habits, counts] = [
    new Candidates(names, names, dictionary),
    new Habits(dictionary, []),
    new WordCounts(names),
  ];
  const claims = names.flatMap((name, short) =>
    candidates.for(name).flatMap((long) => {
      const other = names[long];
      if (!other || name.size < 2 || other.size < name.size + 2) return [];
      const alignment = align(name, other, dictionary);
      return alignment.steps.every(isShortening) && signsOf(forms[short]) === signsOf(forms[long])
        ? {
            short,
            long,
            cuts: alignment.steps.filter((step) => !isTrivial(step)),
            bits: habits.weigh(alignment, counts, false),
          }
        : [];
    }),
  );
  // `ME` may be short for `Mech Eng` and for `Mechanical Engineering`, which are no rivals if one is short for the other.
  const longer = grouped(claims, ({ short }) => short);
  const fullest = claims.filter(
    ({ short, long }) =>
      !longer
        .get(long)
        ?.some((onward) => onward.bits > 0 && longer.get(short)?.some((own) => own.long === onward.long)),
  );
  const beliefs = settleRivals(fullest, forms.length, 1);
  const uses = grouped(
    fullest.flatMap(({ cuts }) => cuts),
    ruleKey,
  );
  return fullest.flatMap((claim, at) => {
    const [short, long, belief = 0] = [forms[claim.short], forms[claim.long], beliefs[at]];
    const { cuts } = claim;
    if (!short || !long || belief <= LEAST_BELIEF) return [];
    const written = short.spellings[0]?.value ?? "";
    const isHabit = (cut: Step): boolean => (uses.get(ruleKey(cut))?.length ?? 0) >= LEAST_USES;
    if (cuts.length !== 1 || cuts.some((cut) => isHabit(cut) || looksShortened(cut, written)))
      return { short, long, belief };
    return cuts[0]?.kind === "prefix" ? { short, long, belief: belief / 2 } : [];
  });
}

function isShortening(step: Step): boolean {
  const { kind, short, long } = step;
  if (isTrivial(step) || kind === "acronym" || kind === "blend" || kind === "joined") return true;
  const isCut = kind === "prefix" || kind === "skeleton" || kind === "contraction";
  return isCut && long.length >= short.length + 2 && !/^[ivx]+$/.test(long);
}

/** `Calif.`, `CA` and `Blvd` look it. `Charlotte` does not, though it is the start of `Charlottesville`. */
function looksShortened({ kind, short }: Step, written: string): boolean {
  const isAcronym = kind === "acronym" || kind === "blend" || kind === "joined";
  const isInCapitals = short.length <= 3 && written.includes(short.toUpperCase());
  return isAcronym || isInCapitals || !/.[aeiouy]/.test(short) || written.toLowerCase().includes(`${short}.`);
}

function signsOf(form: Form | undefined): string | undefined {
  return form?.labels.replace(/[\p{L}& ]/gu, "");
}
