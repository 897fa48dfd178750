import { clsx } from "clsx";
import type { ReactNode } from "react";
import { type CriterionScore, OVERALL, type Quality } from "@/nodes/wrangle/quality/report";
import { formatPercent, formatShare } from "../../format";
import { Listing } from "../../ui/listing";
import { ShareMeter } from "../../ui/meter";
import { Notice } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { ReportedByTable } from "../by-table";
import type { TabProps } from "../view";

export function withOverall({ criteria, score }: Quality): CriterionScore[] {
  return [...criteria, { name: OVERALL, weight: 1, score }];
}

/** The scores of a `measure-quality` node. */
export function Scores({ result }: TabProps): ReactNode {
  return (
    <ReportedByTable<Quality> result={result}>
      {(quality) => (
        <Scroller className="max-w-2xl flex-1">
          {quality.conflict && (
            <Notice tone="warn" className="m-3">
              {quality.conflict.message}
            </Notice>
          )}
          <ScoreList scores={withOverall(quality)} />
        </Scroller>
      )}
    </ReportedByTable>
  );
}

interface ScoreListProps {
  /** The last is all of them together. */
  scores: readonly CriterionScore[];
  /** Those of all candidates, to stand beside them. */
  before?: readonly CriterionScore[];
}

export function ScoreList({ scores, before }: ScoreListProps): ReactNode {
  const columns = { Criterion: "", Weight: "w-20", ...(before && { Candidates: "w-26" }), Score: "w-40" };
  return (
    <Listing label="Scores" columns={columns}>
      {scores.map(({ name, weight, score }, index) => (
        <tr key={name} className={clsx(index === scores.length - 1 && "font-semibold")}>
          <td className="wrap-anywhere">{name}</td>
          <td>{formatPercent(weight)}</td>
          {before && <td className="text-muted">{formatShare(before[index]?.score ?? 0)}</td>}
          <td>
            <ShareMeter label={name} share={score} />
          </td>
        </tr>
      ))}
    </Listing>
  );
}
