import type { ReactNode } from "react";
import type { EvaluationReport } from "@/nodes/integrate/evaluate-matches/report";
import { formatShare } from "../format";
import { Figures } from "../ui/figures";
import { Meter } from "../ui/meter";
import { Scroller } from "../ui/scroller";
import { ReportedByTable } from "./by-table";
import type { TabProps } from "./view";

const BASES: Record<EvaluationReport["basis"], string> = {
  clusters: "Measured over pairs of records, against known clusters.",
  "labelled pairs": "Measured on the labelled pairs alone.",
  "complete pairs": "Measured against a list of matches that is taken to be complete.",
  audit: "Measured on a random sample of the found pairs, judged in the inbox. An audit cannot give recall.",
};

export function Evaluation({ result }: TabProps): ReactNode {
  return (
    <ReportedByTable<EvaluationReport> result={result}>
      {({ basis, precision, recall, f1, interval, found, right, true: real, missed }) => (
        <Scroller className="flex flex-1 flex-col gap-4 p-3">
          <div className="grid max-w-3xl grid-cols-3 gap-3">
            <Score name="Precision" share={precision}>
              {interval
                ? `From ${interval.map(formatShare).join(" to ")}, with 95% confidence`
                : "Of the pairs found, the share that are right"}
            </Score>
            <Score name="Recall" share={recall}>
              Of the true pairs, the share that were found
            </Score>
            <Score name="F1" share={f1}>
              The harmonic mean of the two
            </Score>
          </div>
          <Figures
            figures={{
              [basis === "audit" ? "Pairs judged" : "Pairs found"]: found,
              Right: right,
              Wrong: found - right,
              Missed: real === null ? undefined : real - right,
              "Lost in blocking": missed?.lostInBlocking,
              "Compared, but scored low": missed?.scoredLow,
            }}
          />
          <p className="text-muted text-xs">{BASES[basis]}</p>
        </Scroller>
      )}
    </ReportedByTable>
  );
}

function Score({ name, share, children }: { name: string; share: number | null; children: ReactNode }): ReactNode {
  return (
    <section aria-label={name} className="flex flex-col gap-1 rounded-md border p-2.5">
      <div className="flex items-baseline justify-between">
        <h3 className="font-medium">{name}</h3>
        <span className="font-semibold text-lg tabular-nums">{share === null ? "unknown" : formatShare(share)}</span>
      </div>
      {share !== null && <Meter label={name} share={share} />}
      <p className="text-muted text-xs">{children}</p>
    </section>
  );
}
