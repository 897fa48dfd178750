import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import type { PipelineNode } from "@/core/pipeline";
import { StateLabel } from "../canvas/state-label";
import { Key } from "../ui/hint";
import { COMMANDS } from "./commands/all";
import { glanceAt } from "./glance";
import { describeNode } from "./node-choices";
import { outlineOf } from "./outline";
import { ProblemList } from "./problem-list";
import { Section } from "./section";
import { useEditorState, useSession } from "./session";
import { levelOf, pathOf } from "./state";
import { keyLabel } from "./use-shortcuts";

const MOST_LISTED = 30;

export function Overview(): ReactNode {
  const { problems } = useEditorState(outlineOf);
  const { nodes, notes = [] } = useEditorState(levelOf);
  const scope = useEditorState((state) => state.scope);
  const written = notes.filter(({ text }) => text.trim());
  return (
    <>
      {problems.length > 0 && (
        <Section title="Problems">
          <ProblemList problems={problems} />
        </Section>
      )}
      {written.length > 0 && (
        <Section title="Notes">
          {written.map(({ id, text }) => (
            <p key={id} className="wrap-anywhere line-clamp-12 whitespace-pre-wrap">
              {text}
            </p>
          ))}
        </Section>
      )}
      <Section title="Nodes">
        <ul className="-mx-1.5">
          {nodes.slice(0, MOST_LISTED).map((node) => (
            <Row key={node.id} path={pathOf({ scope }, node.id)} node={node} />
          ))}
        </ul>
        {nodes.length > MOST_LISTED && (
          <p className="text-muted">And {nodes.length - MOST_LISTED} more. The command menu goes to any of them.</p>
        )}
      </Section>
      <Section title="Keys">
        <dl className="grid grid-cols-[1fr_auto] gap-y-1.5 text-muted">
          {[COMMANDS.menu, COMMANDS.add, COMMANDS.run, COMMANDS.layOut, COMMANDS.fit].map(({ title, keys }) => (
            <div key={title} className="contents">
              <dt>{title}</dt>
              <dd className="text-right">
                <Key>{keyLabel(keys[0])}</Key>
              </dd>
            </div>
          ))}
          <dt>Select several</dt>
          <dd className="text-right">
            <Key>Shift</Key> and drag
          </dd>
        </dl>
      </Section>
    </>
  );
}

function Row({ node, path }: { node: PipelineNode; path: string }): ReactNode {
  const { editor } = useSession();
  const glance = useEditorState(useShallow((state) => glanceAt(state, node, path)));
  const { icon: Icon } = describeNode(node);
  return (
    <li>
      <button
        type="button"
        title={glance.why}
        className="flex h-7 w-full items-center gap-2 rounded-md px-1.5 text-left hover:bg-raised"
        onClick={() => editor.reveal(path)}
      >
        <Icon size={14} aria-hidden className="shrink-0 text-muted" />
        <span className="flex-1 truncate">{node.id}</span>
        <StateLabel glance={glance} className="text-xs" />
      </button>
    </li>
  );
}
