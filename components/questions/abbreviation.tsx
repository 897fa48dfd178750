import type { ReactNode } from "react";
import { count } from "@/core/words";
import type { abbreviationQuestion, namePairQuestion } from "@/nodes/clean/abbreviation-join/questions";
import { WordSteps } from "../evidence/word-steps";
import { YesOrNo } from "./choices";
import type { PropsFor } from "./screen";
import { Sheet } from "./sheet";

export function AbbreviationScreen({
  subject: { short, long },
  detail,
  suggestion,
  answer,
  onAnswer,
}: PropsFor<typeof abbreviationQuestion>): ReactNode {
  const isOmission = !short || !long;
  return (
    <Sheet
      prompt={isOmission ? `Is a name the same without "${short || long}"?` : `Does "${short}" stand for "${long}"?`}
      lead={
        detail &&
        `${count(detail.pairs, "doubtful pair hangs", "doubtful pairs hang")} on it. The answer holds for all names.`
      }
      choices={
        <YesOrNo
          labels={["Yes", "No"]}
          given={answer?.apply}
          suggested={suggestion?.apply}
          onChoose={(apply) => onAnswer({ apply })}
        />
      }
    >
      <ul aria-label="Examples">
        {detail?.examples.map(({ left, right, evidence }) => (
          <li key={`${left}\n${right}`} className="border-t py-2">
            <Example left={left} right={right} evidence={evidence} />
          </li>
        ))}
      </ul>
    </Sheet>
  );
}

export function NamePairScreen({
  subject,
  detail,
  suggestion,
  answer,
  onAnswer,
}: PropsFor<typeof namePairQuestion>): ReactNode {
  return (
    <Sheet
      prompt="Do these names mean the same?"
      choices={
        <YesOrNo
          labels={["Same", "Different"]}
          given={answer?.match}
          suggested={suggestion?.match}
          onChoose={(match) => onAnswer({ match })}
        />
      }
    >
      <Example {...subject} evidence={detail?.evidence ?? ""} />
    </Sheet>
  );
}

function Example({ left, right, evidence }: { left: string; right: string; evidence: string }): ReactNode {
  return (
    <div className="grid grid-cols-2 items-center gap-6">
      <div className="wrap-anywhere">
        <p className="font-medium">{left}</p>
        <p>{right}</p>
      </div>
      <WordSteps evidence={evidence} />
    </div>
  );
}
