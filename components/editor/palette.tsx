import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { toast } from "sonner";
import type { PipelineNode } from "@/core/pipeline";
import { api, queryClient } from "../api";
import { IconButton } from "../ui/button";
import { SearchInput } from "../ui/input";
import { keepForReuse, nextDestination, place } from "./actions";
import { DRAGGED_NODE, grouped, type NodeChoice, search, useNodeChoices } from "./node-choices";
import { useSession } from "./session";

export const Palette = memo(function Palette(): ReactNode {
  const { editor } = useSession();
  const [text, setText] = useState("");
  const found = search(useNodeChoices(), text);
  const add = ({ node }: NodeChoice): void => place(editor, node, nextDestination(editor));
  return (
    <aside aria-label="Palette" className="flex w-48 shrink-0 flex-col border-r bg-surface">
      <SearchInput
        label="Search nodes"
        className="m-2"
        value={text}
        onSearch={setText}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || !text || !found[0]) return;
          add(found[0]);
          setText("");
        }}
      />
      <div data-canvas-keys className="min-h-0 flex-1 overflow-y-auto px-1 pb-2">
        {grouped(found, text).map(([group, choices]) => (
          <section key={group} aria-label={group}>
            <h2 className="px-2 pt-2 pb-0.5 font-medium text-muted text-xs">{group}</h2>
            {choices.map((choice) => (
              <div key={choice.node.type + choice.title} className="group flex">
                <button
                  type="button"
                  draggable
                  title={choice.summary}
                  className="flex h-7 min-w-0 flex-1 items-center gap-2 rounded-md px-2 text-left hover:bg-raised"
                  onClick={() => add(choice)}
                  onDragStart={(event) => event.dataTransfer.setData(DRAGGED_NODE, JSON.stringify(choice.node))}
                >
                  <choice.icon size={14} aria-hidden className="shrink-0 text-accent" />
                  <span className="truncate">{choice.title}</span>
                </button>
                {choice.isKept && <Forget node={choice.node} />}
              </div>
            ))}
          </section>
        ))}
        {found.length === 0 && <p className="p-2 text-muted">No node matches. The SQL node can do most things.</p>}
      </div>
    </aside>
  );
});

function Forget({ node }: { node: PipelineNode }): ReactNode {
  const onSuccess = async (): Promise<void> => {
    toast(`"${node.id}" was removed from the palette.`, {
      action: { label: "Undo", onClick: () => void keepForReuse(node) },
    });
    await queryClient.invalidateQueries(api.subnetworks.list.queryFilter());
  };
  const { mutate } = useMutation(api.subnetworks.remove.mutationOptions({ onSuccess }));
  return (
    <IconButton
      label={`Remove ${node.id} from the palette`}
      icon={X}
      className="opacity-0 focus:opacity-100 group-hover:opacity-100"
      onClick={() => mutate({ name: node.id })}
    />
  );
}
