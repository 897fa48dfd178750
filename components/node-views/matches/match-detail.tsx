import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { Candidate } from "@/nodes/integrate/match-schemas/questions";
import { Likeness } from "../../evidence/likeness";
import { formatPercent, formatShare } from "../../format";
import { Button } from "../../ui/button";
import { Select } from "../../ui/input";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import { Section } from "../layout";
import type { Link } from "./matches";

interface MatchDetailProps {
  link: Link;
  targets: readonly string[];
  /** Null leaves the column out; undefined hands it back to the evidence. */
  onFix(target: string | null | undefined): void;
}

/** One source column: what it feeds, and the evidence for each candidate. */
export function MatchDetail({ link, targets, onFix }: MatchDetailProps): ReactNode {
  const [fellows, more] = useFirst(link.fellows, 4);
  return (
    <Scroller className="flex w-80 shrink-0 flex-col gap-2.5 border-l p-3">
      <div className="flex items-center gap-2">
        <h3 className="max-w-2/5 shrink-0 truncate font-semibold">{link.name}</h3>
        <span className="text-muted">feeds</span>
        <Select
          aria-label={`What ${link.name} feeds`}
          className="flex-1"
          value={link.target ?? ""}
          onChange={(event) => onFix(event.target.value || null)}
        >
          <option value="">nothing</option>
          {targets.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </Select>
      </div>
      {link.isFixed && <Button onClick={() => onFix(undefined)}>Let the evidence decide</Button>}
      <p className="wrap-anywhere line-clamp-3 shrink-0 text-muted text-xs">
        {formatShare(link.filled)} filled{link.samples.length > 0 && `: ${link.samples.join(" · ")}`}
      </p>
      {link.fellows.length > 0 && (
        <Section title="Fed in other sources by">
          {fellows.map(({ source, name, samples }) => (
            <p key={`${source} ${name}`} className="truncate text-xs">
              {source}: <b className="font-medium">{name}</b> <span className="text-muted">{samples.join(" · ")}</span>
            </p>
          ))}
          {more}
        </Section>
      )}
      <Section title="Candidates">
        {link.candidates.length === 0 && <p className="text-muted">No other target column is likely.</p>}
        {link.candidates.map((candidate) => (
          <CandidateCard
            key={candidate.target}
            {...candidate}
            isTaken={candidate.target === link.target}
            onTake={() => onFix(candidate.target)}
          />
        ))}
      </Section>
    </Scroller>
  );
}

function CandidateCard({
  target,
  score,
  evidence,
  reason,
  isTaken,
  onTake,
}: Candidate & { isTaken: boolean; onTake(): void }): ReactNode {
  return (
    <div className={clsx("flex flex-col gap-1 rounded-md border px-2 py-1.5", isTaken && "border-accent")}>
      <div className="flex items-center gap-2">
        <span className="flex-1 truncate font-medium">{target}</span>
        {!isTaken && (
          <button
            type="button"
            aria-label={`Use ${target}`}
            className="text-accent text-xs hover:underline"
            onClick={onTake}
          >
            Use this
          </button>
        )}
        <span className="tabular-nums">{formatPercent(score)}</span>
      </div>
      <Likeness evidence={evidence} />
      <p className="wrap-anywhere text-muted text-xs">{reason}</p>
    </div>
  );
}
