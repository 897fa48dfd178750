import { clsx } from "clsx";
import type { ReactNode } from "react";
import { type CriterionScore, OVERALL, type Quality } from "@/nodes/wrangle/quality/report";
import { formatShare } from "../../format";
import { Listing } from "../../ui/listing";
import { Meter } from "../../ui/meter";
import { Notice } from "../../ui/notice";
import { ReportedByTable } from "../by-table";
import { Scroller } from "../layout";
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
          <td>{Math.round(100 * weight)}%</td>
          {before && <td className="text-muted">{formatShare(before[index]?.score ?? 0)}</td>}
          <td>
            <Share label={name} share={score} />
          </td>
        </tr>
      ))}
    </Listing>
  );
}

export function Share({ label, share }: { label: string; share: number }): ReactNode {
  return (
    <span className="flex items-center gap-2">
      <Meter label={label} share={share} className="flex-1" />
      <span className="w-12 shrink-0 text-right tabular-nums">{formatShare(share)}</span>
    </span>
  );
}
