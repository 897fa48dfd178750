import { clsx } from "clsx";
import type { ReactNode } from "react";
import stringify from "safe-stable-stringify";
import { toast } from "sonner";
import { adopt } from "@/core/edits/settings";
import { count } from "@/core/words";
import { catalog } from "@/nodes/specs";
import type { CandidateReport, TuneReport } from "@/nodes/wrangle/self-tune/report";
import { labelOf } from "@/nodes/wrangle/self-tune/settings";
import { formatSeconds, formatShare } from "../../format";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { Reported } from "../layout";
import type { TabProps } from "../view";
import { formatFigure, formatSetting, measureNames, measureOf } from "./figures";
import { TradeOffs } from "./trade-offs";

/** A tuner's candidates, the best first, beside a plot of their trade-offs. */
export function Candidates(props: TabProps): ReactNode {
  return (
    <Reported<TuneReport> result={props.result}>
      {(report) =>
        report.candidates.length === 0 ? (
          <Empty>Nothing was tuned: the nodes inside ran on their own settings.</Empty>
        ) : (
          <div className="flex min-h-0 flex-1">
            <Ranking {...props} report={report} />
            <TradeOffs key={measureNames(report).join()} report={report} />
          </div>
        )
      }
    </Reported>
  );
}

function Ranking(props: TabProps & { report: TuneReport }): ReactNode {
  const { report } = props;
  const { candidates, varied, combinations, goal } = report;
  const measures = measureNames(report);
  const weightOf = (name: string): number | undefined =>
    candidates[0]?.outcome?.measures.find((each) => each.name === name)?.weight;
  return (
    <Scroller>
      <table
        aria-label="Candidates"
        className="w-full whitespace-nowrap tabular-nums [&_:is(td,th)]:px-2 [&_:is(td,th)]:py-1"
      >
        <caption className="px-2 pt-1.5 text-left text-muted text-xs">
          {count(candidates.length, "candidate")}
          {combinations > candidates.length && ` of ${combinations.toLocaleString("en-US")}`}. {goal}
        </caption>
        <thead className="text-left text-muted text-xs [&_th]:font-medium">
          <tr>
            {["No.", ...varied.map(labelOf), "Score", ...measures, "Rows", "Time"].map((name, place) => (
              <th key={place} scope="col" className="max-w-40 whitespace-normal align-bottom">
                {name}
                {weightOf(name) !== undefined && ` × ${weightOf(name)?.toFixed(2)}`}
              </th>
            ))}
            <th scope="col">
              <span className="sr-only">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {candidates.map((candidate) => (
            <Row key={candidate.number} {...props} candidate={candidate} measures={measures} />
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

interface RowProps extends TabProps {
  report: TuneReport;
  candidate: CandidateReport;
  measures: readonly string[];
}

function Row({ report, candidate, measures, config, onConfigure, onEdit }: RowProps): ReactNode {
  const { number, values, share, outcome, error } = candidate;
  const settings = report.varied.map((each, index) => ({ ...each, value: values[index] }));
  const pick = Object.fromEntries(settings.map((each) => [labelOf(each), each.value]));
  const isBest = candidate === report.candidates[0];
  const isWanted = config.pick ? stringify(config.pick) === stringify(pick) : isBest;
  function keep(): void {
    if (onEdit((pipeline, path) => adopt(pipeline, path, settings, catalog))) {
      toast.success(`The settings of candidate ${number} are now fixed, and no longer tuned.`);
    }
  }
  return (
    <tr className={clsx("border-t", number === report.chosen && "bg-good-soft/50", share < 1 && "text-muted")}>
      <th scope="row" className="text-left font-normal">
        {number}
      </th>
      {values.map((value, place) => (
        <td key={place} title={formatSetting(value)} className="max-w-40 truncate">
          {formatSetting(value)}
        </td>
      ))}
      {outcome ? (
        <>
          <td className="font-semibold">{formatFigure(outcome.score)}</td>
          {measures.map((name) => (
            <td key={name}>{formatFigure(measureOf(candidate, name))}</td>
          ))}
          <td>
            {outcome.rows.toLocaleString("en-US")}
            {share < 1 && ` on ${formatShare(share)}`}
          </td>
          <td>{formatSeconds(outcome.seconds)}</td>
          <td className="flex items-center justify-end gap-1">
            {number === report.chosen && <Badge tone="good">Flows on</Badge>}
            {isWanted && number !== report.chosen && <Badge tone="accent">After the next run</Badge>}
            {!isWanted && (
              <Button
                variant="quiet"
                aria-label={`Use candidate ${number}`}
                onClick={() => onConfigure({ pick: isBest ? undefined : pick })}
              >
                Use
              </Button>
            )}
            <Button variant="quiet" aria-label={`Adopt the settings of candidate ${number}`} onClick={keep}>
              Adopt
            </Button>
          </td>
        </>
      ) : (
        <td colSpan={measures.length + 4} title={error ?? ""} className="max-w-0 truncate text-bad">
          {error}
        </td>
      )}
    </tr>
  );
}
