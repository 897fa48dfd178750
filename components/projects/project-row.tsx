import { useMutation } from "@tanstack/react-query";
import { Copy, Ellipsis, FileDown, Pencil, Trash2, Waypoints } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { api, type Outputs, queryClient } from "../api";
import { Ago } from "../ui/ago";
import { Button } from "../ui/button";
import { Menu, MenuItem } from "../ui/menu";
import { StatusBadge } from "../ui/status";
import { NameDialog } from "./name-dialog";
import { exportOntology, exportPipeline } from "./pipeline-file";

export type Project = Outputs["projects"]["list"][number];

/** For the options of a mutation that changes a project. */
export const REFRESHING = { onSuccess: (): Promise<void> => queryClient.invalidateQueries(api.projects.pathFilter()) };

export function ProjectRow({ project }: { project: Project }): ReactNode {
  const { id, name, lastRun, editedAt } = project;
  return (
    <tr className="hover:bg-canvas">
      <td>
        <Link href={`/projects/${id}`} title={name} className="block truncate font-medium hover:text-accent">
          {name}
        </Link>
      </td>
      <td className="text-muted">
        {lastRun ? (
          <Link
            href={lastRun.status === "waiting" ? `/inbox?project=${id}` : `/projects/${id}/runs`}
            className="flex items-center gap-2 hover:text-accent"
          >
            <StatusBadge status={lastRun.status} />
            <Ago time={lastRun.startedAt} />
          </Link>
        ) : (
          "Never run"
        )}
      </td>
      <td className="text-muted">
        <Ago time={editedAt} />
      </td>
      <td>
        <Actions project={project} />
      </td>
    </tr>
  );
}

function Actions({ project: { id: projectId, name } }: { project: Project }): ReactNode {
  const [isRenaming, setRenaming] = useState(false);
  const rename = useMutation(api.projects.rename.mutationOptions(REFRESHING));
  const duplicate = useMutation(api.projects.duplicate.mutationOptions(REFRESHING));
  const recover = useMutation(api.projects.recover.mutationOptions(REFRESHING));
  const save = useMutation({ mutationFn: exportPipeline });
  const saveRules = useMutation({ mutationFn: exportOntology });
  const remove = useMutation(
    api.projects.remove.mutationOptions({
      onSuccess() {
        toast(`Deleted "${name}".`, { action: { label: "Undo", onClick: () => recover.mutate({ projectId }) } });
        return REFRESHING.onSuccess();
      },
    }),
  );
  return (
    <>
      <Menu trigger={<Button variant="quiet" icon={Ellipsis} aria-label={`Actions for ${name}`} />}>
        <MenuItem icon={Pencil} onSelect={() => setRenaming(true)}>
          Rename
        </MenuItem>
        <MenuItem icon={Copy} onSelect={() => duplicate.mutate({ projectId })}>
          Duplicate
        </MenuItem>
        <MenuItem icon={FileDown} onSelect={() => save.mutate({ projectId })}>
          Export the pipeline file
        </MenuItem>
        <MenuItem icon={Waypoints} onSelect={() => saveRules.mutate({ projectId, name })}>
          Export as an ontology
        </MenuItem>
        <MenuItem icon={Trash2} onSelect={() => remove.mutate({ projectId })}>
          Delete
        </MenuItem>
      </Menu>
      {isRenaming && (
        <NameDialog
          title="Rename the project"
          action="Rename"
          initial={name}
          isBusy={rename.isPending}
          onName={(next) => rename.mutate({ projectId, name: next }, { onSuccess: () => setRenaming(false) })}
          onClose={() => setRenaming(false)}
        />
      )}
    </>
  );
}
