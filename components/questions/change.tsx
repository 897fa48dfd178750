import type { ReactNode } from "react";
import { count } from "@/core/words";
import type { ChangeExample, changeRuleQuestion, changeVerdict } from "@/nodes/clean/review/questions";
import { ChangedCell } from "../evidence/changed-cell";
import { formatShare } from "../format";
import { OneOf, YesOrNo } from "./choices";
import type { PropsFor } from "./screen";
import { Sheet } from "./sheet";

export function ChangeRuleScreen({
  subject,
  detail,
  suggestion,
  answer,
  onAnswer,
}: PropsFor<typeof changeRuleQuestion>): ReactNode {
  const hasSure = (detail?.applied ?? 0) > 0;
  const choices = [
    { shortcut: "Y", label: "Make the changes", value: { apply: true } },
    ...(hasSure ? [{ shortcut: "O", label: "Only the sure ones", value: { apply: false, keepSure: true } }] : []),
    { shortcut: "N", label: "Reject the rule", value: { apply: false } },
  ];
  const keyOf = (given: NonNullable<typeof answer>): string =>
    given.apply ? "Y" : given.keepSure && hasSure ? "O" : "N";
  return (
    <Sheet
      prompt={`${subject.column}: ${subject.rule}`}
      lead={
        detail &&
        `This would change ${count(detail.suggested, "cell")}, with a confidence of ${formatShare(detail.confidence)}.${hasSure ? ` It has changed ${count(detail.applied, "other")} of which it was sure.` : ""}`
      }
      choices={<OneOf {...{ choices, keyOf, answer, suggestion, onAnswer }} />}
    >
      <Examples examples={detail?.examples ?? []} />
    </Sheet>
  );
}

export function ChangeScreen({ subject, detail, answer, onAnswer }: PropsFor<typeof changeVerdict>): ReactNode {
  return (
    <Sheet
      prompt={`Change ${subject.column} of this record?`}
      lead={detail?.rule}
      choices={
        <YesOrNo labels={["Change it", "Leave it"]} given={answer?.apply} onChoose={(apply) => onAnswer({ apply })} />
      }
    >
      <Examples examples={[{ ...subject, reason: detail?.reason ?? "" }]} />
    </Sheet>
  );
}

function Examples({ examples }: { examples: readonly ChangeExample[] }): ReactNode {
  return (
    <ul aria-label="Examples" className="grid grid-cols-[fit-content(20%)_fit-content(45%)_1fr] gap-x-6">
      {examples.map(({ source, key, before, after, reason }, place) => (
        <li key={`${source} ${key}`} className="col-span-full grid grid-cols-subgrid items-baseline border-t py-1.5">
          <span className="truncate text-muted text-xs">
            {source} {key}
          </span>
          <ChangedCell before={before} after={after} />
          <span className="wrap-anywhere text-muted">{reason !== examples[place - 1]?.reason && reason}</span>
        </li>
      ))}
    </ul>
  );
}
