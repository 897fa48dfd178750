import type { ReactNode } from "react";
import type { transformationQuestion } from "@/nodes/wrangle/harmonise-formats/questions";
import type { PropsFor } from "./screen";
import { Choice, Sheet } from "./sheet";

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
      choices={[true, false].map((apply) => (
        <Choice
          key={String(apply)}
          shortcut={apply ? "Y" : "N"}
          chosen={answer?.apply === apply}
          suggested={false}
          onChoose={() => onAnswer({ apply })}
        >
          {apply ? "Rewrite it" : "Leave it"}
        </Choice>
      ))}
    >
      <p className="wrap-anywhere">{detail?.program}</p>
    </Sheet>
  );
}
