import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import { Pencil, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { api, type Outputs, queryClient } from "../api";
import { formatTime } from "../format";
import { SCREENS } from "../questions/screens";
import { Badge } from "../ui/badge";
import { IconButton } from "../ui/button";
import { Dialog } from "../ui/dialog";

export type Decision = Outputs["decisions"]["list"][number];

function refresh(): Promise<void> {
  return queryClient.invalidateQueries(api.decisions.pathFilter());
}

export function DecisionRow({ projectId, decision }: { projectId: string; decision: Decision }): ReactNode {
  const { question, kind, node, subject, detail, answer, title, about, verdict, decidedBy, decidedAt } = decision;
  const { reused } = decision;
  const [isChanging, setChanging] = useState(false);
  const screen = SCREENS.get(kind);
  const set = useMutation(api.decisions.set.mutationOptions({ onSuccess: refresh }));
  const decide = (given: unknown): void => set.mutate({ projectId, node, kind, subject, detail, answer: given });
  const remove = useMutation(
    api.decisions.remove.mutationOptions({
      onSuccess() {
        toast(
          reused
            ? "Revoked. From now on this is asked, in every project."
            : "Taken back. The question can be asked again.",
          {
            action: screen && !reused && { label: "Undo", onClick: () => decide(answer) },
          },
        );
        return refresh();
      },
    }),
  );
  return (
    <tr className="hover:bg-canvas">
      <td>
        <div title={about} className="truncate">
          {about}
        </div>
        <div className="text-muted text-xs">{title}</div>
      </td>
      <td title={verdict} className={clsx("truncate", answer ? "font-medium" : "text-muted")}>
        {verdict}
      </td>
      <td title={decision.nodeName} className="truncate text-muted">
        {decision.nodeName}
      </td>
      <td>
        <div className="flex items-center gap-1.5">
          <span className="truncate">{reused?.decidedBy ?? decidedBy}</span>
          {reused && <Badge tone="accent">Reused</Badge>}
        </div>
        {reused ? (
          <div
            title={`Decided in "${reused.project}", ${formatTime(reused.decidedAt)}`}
            className="truncate text-muted text-xs"
          >
            From {reused.project}
          </div>
        ) : (
          <time dateTime={decidedAt} className="block text-muted text-xs">
            {formatTime(decidedAt)}
          </time>
        )}
      </td>
      <td>
        <div className="flex justify-end gap-1">
          {screen && <IconButton label="Change" icon={Pencil} onClick={() => setChanging(true)} />}
          <IconButton
            label={reused ? "Revoke" : "Take back"}
            icon={Undo2}
            onClick={() => remove.mutate({ projectId, question, node })}
          />
        </div>
        {screen && isChanging && (
          <Dialog title={`Decided by ${decidedBy}, ${formatTime(decidedAt)}`} wide onClose={() => setChanging(false)}>
            <screen.View
              subject={subject}
              detail={detail}
              suggestion={undefined}
              answer={answer}
              onAnswer={(given) => {
                decide(given);
                setChanging(false);
              }}
            />
          </Dialog>
        )}
      </td>
    </tr>
  );
}
