import type { ReactNode } from "react";
import type { joinQuestion } from "@/nodes/discover/find-joins/questions";
import { JoinSides, JoinWeights } from "../evidence/join-evidence";
import { YesOrNo } from "./choices";
import type { PropsFor } from "./screen";
import { Sheet } from "./sheet";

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
      choices={
        <YesOrNo
          labels={["It is a join", "It is not"]}
          given={answer?.join}
          suggested={suggestion?.join}
          onChoose={(join) => onAnswer({ join })}
        />
      }
    >
      {detail && <JoinSides subject={subject} evidence={detail} />}
      {detail && <JoinWeights {...detail} />}
    </Sheet>
  );
}
