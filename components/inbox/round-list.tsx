import { clsx } from "clsx";
import { Check, Circle, SkipForward } from "lucide-react";
import Link from "next/link";
import { memo, type ReactNode } from "react";
import { inWords } from "@/nodes/wording";
import { Ago } from "../ui/ago";
import { Badge } from "../ui/badge";
import { Rail, RailItem } from "../ui/page";
import { type Asked, type Round, roundKey, roundTitle } from "./rounds";

interface RoundListProps {
  rounds: Round[];
  current: Round | undefined;
  question: string | undefined;
  /** Whether only one project's rounds are listed. */
  isFiltered: boolean;
  onPick(round: Round, question?: string): void;
}

/** All that waits, with the questions of the current round below it. */
export function RoundList({ rounds, current, question, isFiltered, onPick }: RoundListProps): ReactNode {
  return (
    <Rail label="Waiting">
      <div className="flex h-7 shrink-0 items-center justify-between px-2.5 text-muted text-xs">
        {isFiltered ? "Waiting in this project" : "Waiting, the oldest first"}
        {isFiltered && (
          <Link href="/inbox" className="text-accent underline">
            See all
          </Link>
        )}
      </div>
      {rounds.length === 0 && <p className="px-2.5 text-muted">Nothing, for now.</p>}
      {rounds.map((round) => (
        <div key={roundKey(round)} className="shrink-0">
          <RailItem current={round === current} onPick={() => onPick(round)}>
            <span className="flex items-center justify-between gap-2">
              <span className="truncate font-medium">{roundTitle(round)}</span>
              <Badge tone="warn">{round.open}</Badge>
            </span>
            <span className="truncate text-muted text-xs">
              {round.projectName} · {round.node} · <Ago time={round.since} />
            </span>
          </RailItem>
          {round === current && round.questions.length > 1 && (
            <ol aria-label="Questions" className="py-1">
              {round.questions.map((asked) => (
                <li key={asked.id}>
                  <button
                    type="button"
                    ref={asked.id === question ? keepInView : undefined}
                    // The arrow keys go through the questions, so they need not all be stops for Tab.
                    tabIndex={asked.id === question ? 0 : -1}
                    aria-current={asked.id === question}
                    onClick={() => onPick(round, asked.id)}
                    className={clsx(
                      "flex h-6.5 w-full items-center gap-2 rounded-md px-2.5 text-xs hover:bg-raised",
                      asked.id === question ? "bg-raised font-medium" : "text-muted",
                    )}
                  >
                    <Line asked={asked} />
                  </button>
                </li>
              ))}
            </ol>
          )}
        </div>
      ))}
    </Rail>
  );
}

function keepInView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

const Line = memo(function Line({ asked }: { asked: Asked }): ReactNode {
  const { about, verdict } = inWords(asked);
  const Icon = asked.decided ? (asked.answer ? Check : SkipForward) : Circle;
  return (
    <>
      <Icon size={12} aria-hidden className={clsx("shrink-0", Icon === Check && "text-good")} />
      <span title={about} className="flex-1 truncate text-left">
        {about}
      </span>
      {asked.decided && <span className="max-w-24 truncate text-ink">{verdict}</span>}
    </>
  );
});
