import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "../api";
import { ForAdmins } from "../people/for-admins";
import { Ago } from "../ui/ago";
import { Button } from "../ui/button";
import { FormDialog, SHOWN_IN_PLACE } from "../ui/form-dialog";
import { type Project, REFRESHING } from "./project-row";

export function DeletedRow({ project: { id: projectId, name, deletedAt } }: { project: Project }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const recover = useMutation(api.projects.recover.mutationOptions(REFRESHING));
  const purge = useMutation(api.projects.purge.mutationOptions({ ...REFRESHING, ...SHOWN_IN_PLACE }));
  return (
    <tr className="text-muted">
      <td className="truncate">{name}</td>
      <td>{deletedAt && <Ago time={deletedAt} />}</td>
      <td>
        <div className="flex justify-end gap-2 text-ink">
          <Button onClick={() => recover.mutate({ projectId })}>Recover</Button>
          <ForAdmins>
            <Button variant="danger" onClick={() => setAsking(true)}>
              Purge
            </Button>
          </ForAdmins>
        </div>
        {isAsking && (
          <FormDialog
            title={`Purge "${name}"?`}
            action="Purge for good"
            danger
            mutation={purge}
            onSubmit={() => purge.mutate({ projectId })}
            onClose={() => setAsking(false)}
          >
            Its revisions, runs, decisions, entity ids and uploaded files are removed, and cannot be brought back. The
            files in the studio's folder stay.
          </FormDialog>
        )}
      </td>
    </tr>
  );
}
