import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import type { Candidate, columnQuestion } from "@/nodes/integrate/match-schemas/questions";
import { Likeness } from "../evidence/likeness";
import { Button } from "../ui/button";
import { Select } from "../ui/input";
import { Choice, numberKey } from "./choices";
import type { PropsFor } from "./screen";
import { Sheet } from "./sheet";

export function ColumnScreen({
  subject,
  detail,
  suggestion,
  answer,
  onAnswer,
}: PropsFor<typeof columnQuestion>): ReactNode {
  const { samples = [], candidates = [], targets = [] } = detail ?? {};
  const choosing = (target: string | null): { chosen: boolean; suggested: boolean; onChoose(): void } => ({
    chosen: answer?.target === target,
    suggested: suggestion?.target === target,
    onChoose: () => onAnswer({ target }),
  });
  const others = targets.filter((name) => !candidates.some(({ target }) => target === name));
  return (
    <Sheet
      prompt={`Which column does "${subject.column}" feed?`}
      lead={`It comes from ${subject.source}.`}
      choices={
        <Choice shortcut="N" {...choosing(null)}>
          {subject.targetTable === null ? "None: keep it as its own" : "None: leave it out"}
        </Choice>
      }
    >
      <div className="grid grid-cols-[1fr_3fr] items-start gap-6">
        <div className="min-w-0 rounded-lg bg-canvas px-3 py-2">
          <h3 className="truncate pb-1.5 font-medium">{subject.column}</h3>
          <ul aria-label="Its values">
            {[...new Set(samples)].map((value) => (
              <li key={value} title={value} className="truncate border-t py-1">
                {value}
              </li>
            ))}
          </ul>
        </div>
        <div className="flex min-w-0 flex-col gap-3">
          {candidates.map((candidate, index) => (
            <Choice
              key={candidate.target}
              shortcut={numberKey(index)}
              details={<Grounds candidate={candidate} own={samples} />}
              {...choosing(candidate.target)}
            >
              {candidate.target}{" "}
              <span className="font-normal text-muted text-xs">score {candidate.score.toFixed(2)}</span>
            </Choice>
          ))}
          {others.length > 0 && (
            <Another targets={others} chosen={answer?.target} onChoose={(target) => onAnswer({ target })} />
          )}
        </div>
      </div>
    </Sheet>
  );
}

function Grounds({ candidate, own }: { candidate: Candidate & { samples: string[] }; own: string[] }): ReactNode {
  return (
    <span className="grid w-full grid-cols-[1fr_14rem] items-start gap-6">
      <span className="flex min-w-0 flex-col gap-1.5">
        <span className="flex flex-wrap gap-1">
          {[...new Set(candidate.samples)].map((value) => (
            <span
              key={value}
              title={value}
              className={clsx(
                "max-w-56 truncate rounded px-1.5 py-0.5",
                own.includes(value) ? "bg-good-soft text-good" : "bg-raised",
              )}
            >
              {value}
            </span>
          ))}
        </span>
        <span className="wrap-anywhere text-muted text-xs">{candidate.reason}</span>
      </span>
      <Likeness evidence={candidate.evidence} />
    </span>
  );
}

function Another({
  targets,
  chosen,
  onChoose,
}: {
  targets: string[];
  chosen?: string | null;
  onChoose(target: string): void;
}): ReactNode {
  const [target, setTarget] = useState(targets.find((name) => name === chosen) ?? "");
  return (
    <div className="flex gap-2">
      <Select
        aria-label="Another column"
        className="max-w-80"
        value={target}
        onChange={(event) => setTarget(event.target.value)}
      >
        <option value="">Another column…</option>
        {targets.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </Select>
      <Button disabled={!target} onClick={() => onChoose(target)}>
        Choose it
      </Button>
    </div>
  );
}
