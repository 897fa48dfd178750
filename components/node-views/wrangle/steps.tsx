import { Check, Minus } from "lucide-react";
import type { ReactNode } from "react";
import type { WrangleReport } from "@/nodes/wrangle/trace-wrangling/report";
import { Scroller } from "../../ui/scroller";
import { Reported } from "../layout";
import type { TabProps } from "../view";
import { ScoreList } from "./scores";

/** Which steps of a wrangle ran and why, beside how its result scores. */
export function Steps({ result }: TabProps): ReactNode {
  return (
    <Reported<WrangleReport> result={result}>
      {({ steps, scores }) => (
        <div className="flex min-h-0 flex-1">
          <Scroller>
            <ol aria-label="Steps" className="flex flex-col gap-1.5 p-3">
              {steps.map(({ step, ran, why, outcome }) => (
                <li key={step} className="grid grid-cols-[1rem_8.5rem_minmax(0,1fr)] gap-x-1.5">
                  {ran ? (
                    <Check size={14} role="img" aria-label="Ran" className="mt-0.5 text-good" />
                  ) : (
                    <Minus size={14} role="img" aria-label="Did not run" className="mt-0.5 text-muted" />
                  )}
                  <span className={ran ? "font-medium" : "text-muted"}>{step}</span>
                  <span>
                    {outcome} <span className="text-muted text-xs">{why}</span>
                  </span>
                </li>
              ))}
            </ol>
          </Scroller>
          {scores.length > 0 && (
            <Scroller className="w-2/5 shrink-0 border-l [&_th:last-child]:w-32">
              <ScoreList scores={scores} />
            </Scroller>
          )}
        </div>
      )}
    </Reported>
  );
}
