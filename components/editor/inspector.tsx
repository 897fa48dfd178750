import { Ellipsis } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { rename } from "@/core/edits/nodes";
import type { PipelineNode } from "@/core/pipeline";
import { count } from "@/core/words";
import { StateLabel } from "../canvas/state-label";
import { DraftInput } from "../forms/draft-input";
import { SettingsForm } from "../forms/settings-form";
import { Button, buttonClass } from "../ui/button";
import { Menu } from "../ui/menu";
import { Notice } from "../ui/notice";
import { selectedNode } from "./actions";
import { Assistant } from "./assistant";
import { CommandButton, SelectionItems } from "./command-controls";
import { NAME_FIELD, SETTINGS_FORM } from "./commands/navigation";
import { glanceAt, warningsAt } from "./glance";
import { InputLinks } from "./input-links";
import { describeNode } from "./node-choices";
import { outlineOf } from "./outline";
import { Overview } from "./overview";
import { ProblemList } from "./problem-list";
import { Section } from "./section";
import { useEditorState, useSession } from "./session";
import { isComposed, pathOf } from "./state";
import { SubnetworkInterface } from "./subnetwork-interface";

const MOST_WARNINGS = 3;

/** On the right: the selected node's state, links and settings. With no selection, how the whole pipeline stands. */
export function Inspector(): ReactNode {
  const { editor } = useSession();
  const node = useEditorState(selectedNode);
  const path = useEditorState((state) => node && pathOf(state, node.id));
  const selected = useEditorState((state) => state.selection.length);
  return (
    <aside
      key={path}
      aria-label="Settings"
      data-edits
      onBlur={() => editor.endGesture()}
      className="relative w-80 shrink-0 scroll-pb-8 overflow-y-auto border-l bg-surface pb-24"
    >
      {node && path ? (
        <NodeInspector node={node} path={path} />
      ) : selected > 1 ? (
        <Several amount={selected} />
      ) : (
        <Overview />
      )}
    </aside>
  );
}

function NodeInspector({ node, path }: { node: PipelineNode; path: string }): ReactNode {
  const { editor } = useSession();
  const { title, summary, icon: Icon } = describeNode(node);
  const isFixed = useEditorState(isComposed);
  return (
    <>
      <div className="flex flex-col gap-2 p-3">
        <div className="flex items-center gap-1">
          <Icon size={16} aria-hidden className="shrink-0 text-accent" />
          <DraftInput
            id={NAME_FIELD}
            aria-label="Node name"
            readOnly={isFixed}
            quiet
            className="flex-1 font-semibold text-base"
            value={node.id}
            onCommit={(name) => name && editor.edit((site) => rename(site, node.id, name))}
          />
          <Menu trigger={<Button variant="quiet" icon={Ellipsis} aria-label="Node actions" />}>
            <SelectionItems />
          </Menu>
        </div>
        <p className="text-muted">
          <span className="font-medium text-ink">{title}.</span> {summary}
        </p>
        <Standing node={node} path={path} />
      </div>
      <fieldset disabled={isFixed} className="min-w-0">
        <InputLinks node={node} />
        <div id={SETTINGS_FORM}>
          <SettingsForm node={node} path={path} />
        </div>
      </fieldset>
      {node.body && !isFixed && <SubnetworkInterface node={node} body={node.body} path={path} />}
      <Assistant node={node} />
    </>
  );
}

function Standing({ node, path }: { node: PipelineNode; path: string }): ReactNode {
  const { projectId } = useSession().editor;
  const glance = useEditorState(useShallow((state) => glanceAt(state, node, path)));
  const outline = useEditorState(outlineOf);
  const warnings = warningsAt(outline, path);
  // A problem with a setting is shown at that setting, unless it has a remedy to offer.
  const own = outline.problems.filter((problem) =>
    problem.node === path ? !problem.setting || problem.missingColumn : problem.node?.startsWith(`${path}/`),
  );
  return (
    <>
      <p className="wrap-anywhere text-muted">
        <StateLabel glance={glance} className="mr-1.5 align-bottom" />
        {glance.state !== "problem" && glance.state !== "failed" && glance.why}
      </p>
      {glance.state === "failed" && (
        <Notice tone="bad" className="max-h-48 overflow-y-auto whitespace-pre-wrap">
          {glance.why}
        </Notice>
      )}
      <ProblemList problems={own} within={path} />
      {warnings.slice(0, MOST_WARNINGS).map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {warnings.length > MOST_WARNINGS && (
        <p className="text-muted text-xs">The log has {count(warnings.length - MOST_WARNINGS, "more warning")}.</p>
      )}
      <div className="flex flex-wrap gap-1.5">
        {glance.state === "waiting" && (
          <Link href={`/inbox?project=${projectId}`} className={buttonClass("primary")}>
            Answer
          </Link>
        )}
        <CommandButton id="runUpTo" />
        <CommandButton id="open">Open</CommandButton>
        <CommandButton id="unpack" />
        <CommandButton id="unpin" />
        {node.bypass && <CommandButton id="bypass">Stop bypassing</CommandButton>}
      </div>
    </>
  );
}

function Several({ amount }: { amount: number }): ReactNode {
  return (
    <Section title={`${count(amount, "item")} selected`}>
      <div data-canvas-keys className="flex flex-col items-start gap-1.5">
        {(["runUpTo", "collapse", "bypass", "duplicate", "remove"] as const).map((id) => (
          <CommandButton key={id} id={id} />
        ))}
      </div>
    </Section>
  );
}
