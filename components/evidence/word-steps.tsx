import { clsx } from "clsx";
import type { ReactNode } from "react";
import { type Step, type StepKind, stepsOf } from "@/nodes/clean/abbreviation-join/report";

const STEP_NAMES: Readonly<Record<StepKind, string>> = {
  same: "same",
  prefix: "prefix",
  skeleton: "consonants",
  contraction: "contraction",
  acronym: "acronym",
  blend: "run together",
  joined: "joined",
  misspelling: "misspelled",
  dictionary: "dictionary",
  replaced: "another word",
  dropped: "left out",
  subtitle: "left out",
  added: "added",
  aside: "added",
};

/** Why two names were paired: the words of the shorter, each above those of the longer that it stands for. */
export function WordSteps({ evidence }: { evidence: string }): ReactNode {
  let place = 0;
  return (
    <ul aria-label="Evidence" className="flex flex-wrap gap-1">
      {stepsOf(evidence).map((step) => (
        <li key={place++} className={clsx("wrap-anywhere flex min-w-0 flex-col rounded-md px-2 py-1", toneOf(step))}>
          <span className="min-h-lh font-medium">{step.short}</span>
          <span className="min-h-lh">
            <Kept {...step} />
          </span>
          <span className="text-muted text-xs">{STEP_NAMES[step.kind]}</span>
        </li>
      ))}
    </ul>
  );
}

function toneOf({ kind, short, long }: Step): string {
  if (kind === "replaced" || kind === "misspelling") return "bg-warn-soft";
  return !short || !long ? "border border-dashed border-line-strong" : kind === "same" ? "bg-raised" : "bg-accent-soft";
}

/** The long words, with the letters that the abbreviation keeps in bold. */
function Kept({ kind, short, long }: Step): ReactNode {
  if (kind === "same" || kind === "dictionary" || kind === "replaced") return long;
  let [found, place] = [0, 0];
  return [...long].map((letter, at, letters) => {
    const isKept = letter === short[found] && (kind !== "acronym" || at === 0 || letters[at - 1] === " ");
    if (isKept) found++;
    return isKept ? <b key={place++}>{letter}</b> : letter;
  });
}
