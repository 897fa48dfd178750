import { grouped } from "@/algorithms/grouping";
import { shareOf } from "@/algorithms/sums";
import { count } from "@/core/words";
import { formatOf, ProgramLibrary } from "./by-examples";
import { findByForm } from "./by-form";
import { type Evidence, examplesFromRows, examplesFromValues } from "./examples";
import { type Finding, rewriterOf } from "./finding";
import type { Context, Tie, Tied } from "./load";
import type { Wanted } from "./wanted";

/** A matched column of a source. */
export interface Feed {
  readonly source: Tied;
  readonly tie: Tie;
}

export interface Study extends Feed {
  /** A sample of its values that are not in the wanted form. */
  readonly misfits: readonly string[];
  /** Set when those are so few that they are slips, rather than a format. */
  readonly isStray?: boolean;
  readonly finding?: Finding;
  /** Why there is no finding. */
  readonly obstacle?: string;
  /** Examples too few to learn from alone. */
  readonly scant?: Evidence;
}

const MOST_EXAMINED = 2000;
const MOST_MISFITS = 200;
const STRAY_SHARE = 0.1;
const MOST_POOLED = 100;

/** Looks for a program for each of the source columns that feed one target column. */
export function studyFeeds(feeds: readonly Feed[], wanted: Wanted, settings: Context["settings"]): Study[] {
  const library = new ProgramLibrary(wanted, settings.leastValidation);
  const studies = feeds.map((feed): Study => {
    const obstacle = obstacleTo(feed, wanted);
    return obstacle ? { ...feed, misfits: [], obstacle } : studyFeed(feed, wanted, library, settings);
  });

  // Columns in one format pool their examples, so that a small source gains from the others.
  const pooled = new Map<Study, Finding>();
  const unlike = studies.filter(({ misfits }) => misfits.length > 0 && wanted.form?.kind === "text");
  for (const alike of grouped(unlike, ({ misfits }) => formatOf(misfits)).values()) {
    const needy = alike.filter(({ finding }) => !finding);
    if (needy.length === 0 || alike.length === 1) continue;
    const examples = alike
      .flatMap(({ scant }) => scant?.examples ?? [])
      .filter(({ inputs: [input = ""] }) => !wanted.accepts(input));
    if (examples.length < settings.leastExamples) continue;
    const evidence = {
      examples: examples.slice(0, MOST_POOLED),
      from: `${count(alike.length, "source")} in the same format`,
    };
    const finding = library.find(
      evidence,
      needy.flatMap(({ misfits }) => misfits),
    );
    for (const study of needy)
      if (finding && agreesWith(finding, study.scant, wanted, settings)) pooled.set(study, finding);
  }
  return studies.map((study) => ({ ...study, finding: study.finding ?? pooled.get(study) }));
}

function obstacleTo({ source: { table, ties }, tie }: Feed, wanted: Wanted): string | undefined {
  if (tie.name === table.key) return "It is the source's key.";
  if (ties.some((other) => other !== tie && other.target === tie.target)) return `It is only a part of ${tie.target}.`;
  if (ties.some((other) => other !== tie && other.name === tie.name)) return "It feeds more than one target column.";
  return wanted.form ? undefined : `Neither the target nor the reference data has values of ${tie.target}.`;
}

function studyFeed(feed: Feed, wanted: Wanted, library: ProgramLibrary, settings: Context["settings"]): Study {
  const { leastExamples, leastValidation } = settings;
  const values = feed.tie.values.filter((value) => value.trim() !== "").slice(0, MOST_EXAMINED);
  const misfits = values.filter((value) => !wanted.accepts(value)).slice(0, MOST_MISFITS);
  const learned = (evidence?: Evidence): Finding | undefined =>
    evidence && evidence.examples.length >= leastExamples
      ? library.find(evidence, misfits.length > 0 ? misfits : values)
      : undefined;
  const isValid = (finding?: Finding): boolean => (finding?.validation ?? 0) >= leastValidation;

  const rows = examplesFromRows(feed.source, feed.tie, wanted);
  const first = learned(rows);
  if (misfits.length === 0 && !isValid(first))
    return { ...feed, misfits, obstacle: "It is in the wanted form already." };
  if (isValid(first)) return { ...feed, misfits, finding: first, scant: rows };

  const held = wanted.form?.kind === "text" ? examplesFromValues(misfits, wanted) : undefined;
  const second = held ? learned(held) : findByForm(values.slice(0, MOST_MISFITS * 2), misfits, wanted);
  if (typeof second === "string") return { ...feed, misfits, finding: first, obstacle: second };
  const scant = (rows?.examples.length ?? 0) >= (held?.examples.length ?? 0) ? rows : held;
  const finding = second && agreesWith(second, rows, wanted, settings) && (isValid(second) || !first) ? second : first;
  const isStray = misfits.length < Math.min(MOST_MISFITS, STRAY_SHARE * values.length);
  if (isStray && !finding)
    return { ...feed, misfits, scant, isStray, obstacle: "Nearly all of it is in the wanted form already." };
  return { ...feed, misfits, finding, scant, obstacle: whyNone(scant?.examples.length ?? 0, wanted, leastExamples) };
}

function whyNone(examples: number, { form }: Wanted, leastExamples: number): string {
  if (form?.kind === "number") return "Its other values do not hold one plain number each.";
  if (form?.kind === "moment") return "Its other values do not hold just one date or time each.";
  return examples < leastExamples
    ? `Too few examples were found: ${examples}.`
    : "No program fits the examples that were found.";
}

/** Whether a program that was found in some other way is right wherever it would change one of these examples. */
function agreesWith(
  finding: Finding,
  evidence: Evidence | undefined,
  wanted: Wanted,
  settings: Context["settings"],
): boolean {
  const rewrite = rewriterOf(finding, wanted);
  const changed = (evidence?.examples ?? []).filter(({ inputs: [input = ""] }) => rewrite(input) !== input);
  return (
    changed.length === 0 ||
    shareOf(changed, ({ inputs: [input = ""], output }) => rewrite(input) === output) >= settings.leastValidation
  );
}
