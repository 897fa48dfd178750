import type { ReactNode } from "react";
import { count } from "@/core/words";
import { REASONS, type Reason, type SelectionReport } from "@/nodes/wrangle/select-mappings/report";
import { formatShare } from "../../format";
import { Figures } from "../../ui/figures";
import { Listing } from "../../ui/listing";
import { ShareMeter } from "../../ui/meter";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import { ReportedByTable } from "../by-table";
import type { TabProps } from "../view";
import { ScoreList, withOverall } from "./scores";

/** What was chosen from each mapping, what that gained, and why the rest was left out. */
export function Selection({ result }: TabProps): ReactNode {
  return <ReportedByTable<SelectionReport> result={result}>{(report) => <Chosen {...report} />}</ReportedByTable>;
}

function Chosen({ quality, before, mappings, leftOut, marks, condemned }: SelectionReport): ReactNode {
  const [shown, more] = useFirst(mappings, 30);
  return (
    <div className="flex min-h-0 flex-1">
      <Scroller>
        <div className="flex flex-col gap-2 px-4 pt-3">
          <Figures
            figures={{
              Chosen: quality.rows,
              Candidates: before.rows,
              Marks: marks || undefined,
              "Rows they count against": marks ? condemned : undefined,
            }}
          />
          <ul aria-label="Left out" className="text-muted text-xs">
            {Object.entries(leftOut).map(([reason, rows]) => (
              <li key={reason}>
                {count(rows, "row")} left out. {REASONS[reason as Reason]}
              </li>
            ))}
          </ul>
        </div>
        <ScoreList scores={withOverall(quality)} before={withOverall(before)} />
      </Scroller>
      <Scroller className="w-2/5 shrink-0 border-l">
        <Listing label="Mappings" columns={{ Mapping: "", "Rows chosen": "w-32", Utility: "w-32" }}>
          {shown.map(({ name, rows, chosen, utility, scores }) => (
            <tr
              key={name}
              title={scores.map((score, at) => `${quality.criteria[at]?.name}: ${formatShare(score)}`).join("\n")}
            >
              <td className="truncate">{name}</td>
              <td>
                {chosen.toLocaleString("en-US")} <span className="text-muted">of {rows.toLocaleString("en-US")}</span>
              </td>
              <td>
                <ShareMeter label="Utility" share={utility} />
              </td>
            </tr>
          ))}
        </Listing>
        {more}
      </Scroller>
    </div>
  );
}
