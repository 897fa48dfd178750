import type { ReactNode } from "react";
import type { transformationQuestion } from "@/nodes/wrangle/harmonise-formats/questions";
import { YesOrNo } from "./choices";
import type { PropsFor } from "./screen";
import { Sheet } from "./sheet";

export function TransformationScreen({
  subject,
  detail,
  answer,
  onAnswer,
}: PropsFor<typeof transformationQuestion>): ReactNode {
  return (
    <Sheet
      prompt={`Rewrite ${subject.column} in ${subject.source}?`}
      lead="Some of its values are not in the format of the target."
      choices={
        <YesOrNo labels={["Rewrite it", "Leave it"]} given={answer?.apply} onChoose={(apply) => onAnswer({ apply })} />
      }
    >
      <p className="wrap-anywhere">{detail?.program}</p>
    </Sheet>
  );
}
