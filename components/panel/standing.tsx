import { clsx } from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { STALE_CAUSES } from "@/core/freshness";
import { count } from "@/core/words";
import type { StepView } from "@/server/routers/canvas";
import { formatTime } from "../format";
import { TONES, type Tone } from "../ui/badge";
import type { EarlierResult } from "./earlier-results";
import type { NodePanelProps } from "./node-panel";

const ACTION = "shrink-0 whitespace-nowrap font-semibold underline underline-offset-2";

export function isLive({ attempt }: StepView): boolean {
  return attempt?.status === "running" || attempt?.status === "pending";
}

interface StandingProps extends Pick<NodePanelProps, "projectId" | "node" | "onPin" | "onRun"> {
  step: StepView;
  /** For a sink: the steps whose results it shows. */
  inputs: readonly StepView[];
  /** The earlier result that is shown in place of the node's own. */
  viewed?: EarlierResult;
  onBack(): void;
}

/** Says so whenever what the panel shows is not the node's fresh and final result. */
export function Standing({ projectId, node, step, inputs, viewed, onBack, onPin, onRun }: StandingProps): ReactNode {
  const { attempt, result, stale } = step;
  const action = (words: string, onClick: () => void): ReactNode => (
    <button type="button" className={ACTION} onClick={onClick}>
      {words}
    </button>
  );
  if (viewed) {
    return (
      <Strip tone="accent" text={`An earlier result, of ${formatTime(viewed.at)}.`}>
        {action("Return to this result", () => onPin(viewed.result))}
        {action("Back to the latest", onBack)}
      </Strip>
    );
  }
  if (node.node.pinned)
    return (
      <Strip tone="accent" text="Pinned to this result: the node does not run.">
        {action("Unpin", () => onPin(undefined))}
      </Strip>
    );
  if (!result) {
    const doubt = inputs.some((input) => input.stale)
      ? "stale"
      : inputs.some((input) => input.result?.questions) && "provisional";
    const text = `Nothing is written yet. This is the node's input${doubt ? `, which is ${doubt}` : ""}.`;
    return inputs.length > 0 && <Strip tone={doubt ? "warn" : "neutral"} text={text} />;
  }
  // Each answer of a round makes the result stale, but the run goes on by itself after the last.
  if (attempt?.status === "waiting") {
    return (
      <Strip tone="warn" text="Provisional: the node waits for your answers.">
        <Link href={`/inbox?project=${projectId}`} className={ACTION}>
          Answer
        </Link>
      </Strip>
    );
  }
  if (isLive(step) && stale) return <Strip tone="accent" text="Running. This is the previous result." />;
  if (stale && attempt?.status === "failed") {
    return (
      <Strip tone="bad" text="The last run failed. This is the result before it.">
        {action("Run again", onRun)}
      </Strip>
    );
  }
  if (stale === "volatile") return <Strip tone="neutral" text="As of the last run. It may have changed since." />;
  if (stale)
    return (
      <Strip tone="warn" text={`Stale. ${STALE_CAUSES[stale]}`}>
        {action("Run up to here", onRun)}
      </Strip>
    );
  if (result.questions === 0) return null;
  return (
    <Strip tone="warn" text={`Provisional: the node has ${count(result.questions, "question")}.`}>
      {action("Run up to here", onRun)}
    </Strip>
  );
}

function Strip({ tone, text, children }: { tone: Tone; text: string; children?: ReactNode }): ReactNode {
  return (
    <div
      role="status"
      className={clsx("ml-auto flex min-h-6 min-w-0 items-center gap-3 rounded-md px-2.5 text-xs", TONES[tone])}
    >
      <span title={text} className="truncate">
        {text}
      </span>
      {children}
    </div>
  );
}
