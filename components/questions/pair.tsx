import type { ReactNode } from "react";
import type { pairQuestion } from "@/nodes/integrate/resolve-entities/questions";
import { RecordPair } from "../evidence/record-pair";
import { Waterfall } from "../evidence/waterfall";
import type { PropsFor } from "./screen";
import { Choice, Sheet } from "./sheet";

type PairProps = PropsFor<typeof pairQuestion>;

export function PairScreen(props: PairProps): ReactNode {
  const { subject, detail } = props;
  return (
    <Sheet prompt="Are these two records the same?" choices={<SameOrDifferent {...props} />}>
      <div className="@container">
        <div className="grid items-start gap-x-8 gap-y-5 @4xl:grid-cols-[3fr_2fr]">
          <RecordPair records={subject.records} cells={detail?.cells ?? []} />
          {detail && <Waterfall {...detail} />}
        </div>
      </div>
    </Sheet>
  );
}

export function SameOrDifferent({
  answer,
  suggestion,
  onAnswer,
}: Pick<PairProps, "answer" | "suggestion" | "onAnswer">): ReactNode {
  return [true, false].map((match) => (
    <Choice
      key={String(match)}
      shortcut={match ? "Y" : "N"}
      chosen={answer?.match === match}
      suggested={suggestion?.match === match}
      onChoose={() => onAnswer({ match })}
    >
      {match ? "Same" : "Different"}
    </Choice>
  ));
}
