import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus, Workflow } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "../api";
import { Button } from "../ui/button";
import { Menu, MenuItem } from "../ui/menu";
import { usePlace } from "./place";

interface AddToCanvasProps {
  tables: readonly string[];
  /** For a path: the ids of the joins from each table to the next. */
  joins?: readonly string[];
}

/** Puts the tables' readers on a project's canvas, and opens it. */
export function AddToCanvas({ tables, joins = [] }: AddToCanvasProps): ReactNode {
  const [{ source }] = usePlace();
  const router = useRouter();
  const { data: projects = [] } = useQuery(api.projects.list.queryOptions());
  const { mutate, isPending } = useMutation(
    api.catalogue.addToCanvas.mutationOptions({ onSuccess: ({ projectId }) => router.push(`/projects/${projectId}`) }),
  );
  const add = (projectId?: string): void => mutate({ source, projectId, tables: [...tables], joins: [...joins] });
  const trigger = (
    <Button icon={Workflow} disabled={isPending}>
      Add to canvas
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem icon={Plus} onSelect={() => add()}>
        New project
      </MenuItem>
      {projects
        .filter(({ deletedAt }) => !deletedAt)
        .map(({ id, name }) => (
          <MenuItem key={id} icon={Workflow} onSelect={() => add(id)}>
            <span className="max-w-64 truncate">{name}</span>
          </MenuItem>
        ))}
    </Menu>
  );
}
