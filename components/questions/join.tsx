import type { ReactNode } from "react";
import type { joinQuestion } from "@/nodes/discover/find-joins/questions";
import { JoinSides, JoinWeights } from "../evidence/join-evidence";
import type { PropsFor } from "./screen";
import { Choice, Sheet } from "./sheet";

const CHOICES = [
  { shortcut: "Y", label: "It is a join", join: true },
  { shortcut: "N", label: "It is not", join: false },
];

export function JoinScreen({
  subject,
  detail,
  suggestion,
  answer,
  onAnswer,
}: PropsFor<typeof joinQuestion>): ReactNode {
  const { table, columns, referencedTable, referencedColumns } = subject;
  return (
    <Sheet
      prompt={`${columns.length > 1 ? "Do" : "Does"} ${columns.join(" and ")} in ${table} refer to ${referencedColumns.join(" and ")} in ${referencedTable}?`}
      lead={detail?.reason}
      choices={CHOICES.map(({ shortcut, label, join }) => (
        <Choice
          key={shortcut}
          shortcut={shortcut}
          chosen={answer?.join === join}
          suggested={suggestion?.join === join}
          onChoose={() => onAnswer({ join })}
        >
          {label}
        </Choice>
      ))}
    >
      {detail && <JoinSides subject={subject} evidence={detail} />}
      {detail && <JoinWeights {...detail} />}
    </Sheet>
  );
}
