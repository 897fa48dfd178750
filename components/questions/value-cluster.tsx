import { type ReactNode, useState } from "react";
import {
  type Cluster,
  type clusterQuestion,
  isSameAnswer,
  judgementOf,
} from "@/nodes/clean/standardise-values/questions";
import { ClusterMembers } from "../evidence/cluster-members";
import { Input } from "../ui/input";
import { Choice } from "./choices";
import type { PropsFor } from "./screen";
import { Sheet } from "./sheet";

export function ClusterScreen({
  subject,
  detail,
  suggestion,
  answer,
  onAnswer,
}: PropsFor<typeof clusterQuestion>): ReactNode {
  const cluster: Cluster = detail ?? {
    winner: answer?.write ?? "",
    members: subject.values.map((value) => ({ value, count: 0, why: "", confidence: 1, standing: "merged" })),
  };
  const [all, none] = [judgementOf(cluster, 0), judgementOf(cluster, Number.POSITIVE_INFINITY)];
  const isRefusal = (given: typeof answer): boolean => given !== undefined && isSameAnswer(given, none);
  const [draft, setDraft] = useState([answer, suggestion].find((given) => given && !isRefusal(given)) ?? all);
  const submit = (): void => {
    if (draft.write.trim()) onAnswer(draft);
  };
  return (
    <Sheet
      prompt={`Are these all "${cluster.winner}"?`}
      lead={`Spellings in the column ${subject.column}. Untick any that is another value; click one to write it.`}
      choices={
        <>
          <Choice
            shortcut="Y"
            chosen={answer !== undefined && !isRefusal(answer)}
            suggested={suggestion !== undefined && isSameAnswer(suggestion, draft)}
            onChoose={submit}
          >
            Merge the ticked
          </Choice>
          <Choice
            shortcut="N"
            chosen={isRefusal(answer)}
            suggested={isRefusal(suggestion)}
            onChoose={() => onAnswer(none)}
          >
            {cluster.members.some(({ standing }) => standing === "merged") ? "Only the sure ones" : "Keep them apart"}
          </Choice>
        </>
      }
    >
      <ClusterMembers cluster={cluster} draft={draft} onDraft={setDraft} />
      <div className="flex items-center gap-3">
        <span aria-hidden className="text-muted">
          Write as
        </span>
        <Input
          aria-label="Write as"
          className="flex-1"
          value={draft.write}
          aria-invalid={!draft.write.trim()}
          onChange={(event) => setDraft({ ...draft, write: event.target.value })}
          onKeyDown={(event) => event.key === "Enter" && submit()}
        />
      </div>
    </Sheet>
  );
}
