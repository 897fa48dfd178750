import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { pairQuestion } from "@/nodes/integrate/resolve-entities/questions";
import { type ResolveReport, rangeInWords } from "@/nodes/integrate/resolve-entities/report";
import { api } from "../api";
import { RecordPair } from "../evidence/record-pair";
import { Waterfall } from "../evidence/waterfall";
import { IMMUTABLE } from "../grid/table-data";
import { Notice } from "../ui/notice";
import { YesOrNo } from "./choices";
import type { PropsFor } from "./screen";
import { Sheet } from "./sheet";

type PairProps = PropsFor<typeof pairQuestion>;

export function PairScreen(props: PairProps): ReactNode {
  const { subject, detail, suggestion, asker } = props;
  const isOverruled = detail && suggestion && suggestion.match !== detail.probability >= 0.5;
  return (
    <Sheet
      prompt="Are these two records the same?"
      lead={asker && <Estimate result={asker.result} />}
      choices={<SameOrDifferent {...props} />}
    >
      <div className="@container">
        <div className="grid items-start gap-x-8 gap-y-5 @4xl:grid-cols-[3fr_2fr]">
          <RecordPair records={subject.records} cells={detail?.cells ?? []} />
          <div className="flex flex-col gap-2">
            {detail && <Waterfall {...detail} />}
            {isOverruled && (
              <Notice tone="neutral" className="text-xs">
                This weighs the two records alone. With the other records that each is linked to, Sluice{" "}
                {suggestion.match ? "puts them together" : "keeps them apart"}.
              </Notice>
            )}
          </div>
        </div>
      </div>
    </Sheet>
  );
}

/** How well the matcher thinks it does, which tells a person when to stop. */
function Estimate({ result }: { result: string }): ReactNode {
  const { data } = useQuery(api.results.report.queryOptions({ result }, IMMUTABLE));
  const estimate = (data?.report as ResolveReport | undefined)?.estimate;
  if (!estimate) return "Your answer holds in every later run.";
  return `Sluice estimated that ${rangeInWords(estimate.precision)} of its matches are right, and that it has found ${rangeInWords(estimate.recall)} of all.`;
}

export function SameOrDifferent({
  answer,
  suggestion,
  onAnswer,
}: Pick<PairProps, "answer" | "suggestion" | "onAnswer">): ReactNode {
  return (
    <YesOrNo
      labels={["Same", "Different"]}
      given={answer?.match}
      suggested={suggestion?.match}
      onChoose={(match) => onAnswer({ match })}
    />
  );
}
