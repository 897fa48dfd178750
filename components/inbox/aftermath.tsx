import { clsx } from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { isOpen, type RunStatus } from "@/core/run";
import { quotedList } from "@/core/words";
import { useRun } from "../history/use-run";
import { TONES } from "../ui/badge";
import { buttonClass } from "../ui/button";
import { Loaded } from "../ui/loaded";
import { Empty, Notice } from "../ui/notice";
import { STATUSES } from "../ui/status";
import { KeyButton } from "./key-button";
import { type Round, roundTitle } from "./rounds";

const ENDINGS: Partial<Record<RunStatus, string>> = {
  done: "The run is done",
  failed: "The run failed",
  cancelled: "The run was cancelled",
};

interface AftermathProps {
  /** The round that has just ended. */
  round: Round;
  /** A round of another run. */
  next: Round | undefined;
  undo: ReactNode;
  onNext(round: Round): void;
}

/** Follows a run after a round, until it asks again or ends. */
export function Aftermath({
  round: { projectId, projectName, runId, node },
  next,
  undo,
  onNext,
}: AftermathProps): ReactNode {
  const query = useRun(runId);
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <Loaded query={query}>
        {({ status, nodes }) => {
          const isWorking = isOpen(status);
          const { icon: Icon, tone } = STATUSES[isWorking ? "running" : status];
          const running = nodes.filter((other) => other.status === "running").map(({ id }) => id);
          return (
            <Empty>
              <span className={clsx("rounded-full p-3", TONES[tone])}>
                <Icon size={24} aria-hidden className={clsx(isWorking && "motion-safe:animate-spin")} />
              </span>
              <div role="status">
                <h1 className="wrap-anywhere font-semibold text-ink text-lg">
                  {ENDINGS[status] ?? `Working on ${quotedList(running.length > 0 ? running : [node], 3)}`}
                </h1>
              </div>
              <p className="wrap-anywhere max-w-md">
                {isWorking
                  ? "If the run has more questions, they will appear here. You can also leave: it goes on by itself."
                  : `Your decisions are kept, and hold for later runs of ${projectName}.`}
              </p>
              {nodes.map(
                ({ id, error }) =>
                  error && (
                    <Notice key={id} tone="bad" className="max-w-xl text-left">
                      {id}: {error}
                    </Notice>
                  ),
              )}
              <div className="flex gap-2 text-ink">
                <Link href={`/projects/${projectId}/runs?run=${runId}`} className={buttonClass()}>
                  See the run
                </Link>
                <Link href={`/projects/${projectId}`} className={buttonClass(isWorking ? "plain" : "primary")}>
                  Back to the pipeline
                </Link>
              </div>
            </Empty>
          );
        }}
      </Loaded>
      <div className="flex shrink-0 justify-between gap-2 border-t bg-surface px-5 py-2.5">
        {undo}
        {next && (
          <KeyButton keys="J ArrowRight" onClick={() => onNext(next)}>
            <span className="max-w-lg truncate">
              Next: {roundTitle(next)}, in {next.projectName}
            </span>
          </KeyButton>
        )}
      </div>
    </div>
  );
}
