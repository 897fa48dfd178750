import { useQuery } from "@tanstack/react-query";
import { History, Lightbulb, type LucideIcon, Plus } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { PipelineNode } from "@/core/pipeline";
import { count } from "@/core/words";
import { api, type Outputs } from "../api";
import { Button, IconButton } from "../ui/button";
import { type Feed, feedsFor, takeAdvice } from "./advice";
import { describeNode } from "./node-choices";
import { Section } from "./section";
import { useEditorState, useSession } from "./session";

type Advice = Outputs["assistant"]["advise"];

const FIRST_SHOWN = 4;

/** What could follow a node that has run. It shows nothing until it has something to say. */
export function Assistant({ node }: { node: PipelineNode }): ReactNode {
  const { editor } = useSession();
  const revision = useEditorState((state) => state.saved.revision);
  // As text, so that the polling of the canvas does not draw this again.
  const written = useEditorState((state) =>
    JSON.stringify(state.live?.revision === state.saved.revision ? feedsFor(state, node) : []),
  );
  const feeds = useMemo((): Feed[] => JSON.parse(written), [written]);
  const { data, error } = useQuery(
    api.assistant.advise.queryOptions(
      { projectId: editor.projectId, revision, feeds: feeds.map(({ step, port, result }) => ({ step, port, result })) },
      {
        enabled: feeds.length > 0,
        staleTime: 60_000,
        retry: false,
        refetchOnWindowFocus: false,
        trpc: { abortOnUnmount: true },
      },
    ),
  );
  if (error) {
    return (
      <Section title="Next steps">
        <p className="wrap-anywhere text-muted">There are no suggestions. {error.message}</p>
      </Section>
    );
  }
  const offers = data ? data.pipelines.length + data.steps.length : 0;
  if (!data || offers === 0) return null;
  return (
    <>
      {/* The suggestions lie below the settings, where a small screen would never show that there are any. */}
      <button
        type="button"
        className="sticky -bottom-24 flex h-7 w-full items-center gap-1.5 border-t bg-accent-soft px-3 font-medium text-accent text-xs"
        onClick={({ currentTarget }) => currentTarget.nextElementSibling?.scrollIntoView({ block: "center" })}
      >
        <Lightbulb size={13} aria-hidden />
        {count(offers, "suggestion")} for what comes next
      </button>
      {data.pipelines.length > 0 && <Pipelines offers={data.pipelines} feeds={feeds} />}
      {data.steps.length > 0 && <Steps steps={data.steps} feeds={feeds} />}
    </>
  );
}

function Steps({ steps, feeds }: { steps: Advice["steps"]; feeds: readonly Feed[] }): ReactNode {
  const { editor } = useSession();
  const [showsAll, setShowsAll] = useState(false);
  return (
    <Section title="Next steps">
      <ul aria-label="Next steps" className="flex flex-col gap-2">
        {steps.slice(0, showsAll ? undefined : FIRST_SHOWN).map(({ type, reasons, graph, inline }) => {
          const { title, icon } = describeNode({ id: type, type });
          const add = (): void => takeAdvice(editor, feeds, graph, inline);
          return (
            <Item key={type + reasons[0]} icon={icon} title={title} action={`Add ${title}`} onTake={add}>
              <Lines lines={reasons} />
            </Item>
          );
        })}
      </ul>
      {!showsAll && steps.length > FIRST_SHOWN && (
        <Button variant="quiet" className="self-start" onClick={() => setShowsAll(true)}>
          Show {steps.length - FIRST_SHOWN} more
        </Button>
      )}
    </Section>
  );
}

function Pipelines({ offers, feeds }: { offers: Advice["pipelines"]; feeds: readonly Feed[] }): ReactNode {
  const { editor } = useSession();
  return (
    <Section title="Done before">
      <ul aria-label="Done before" className="flex flex-col gap-2">
        {offers.map(({ projectId, name, reasons, changes, cautions, graph }) => (
          <Item
            key={projectId}
            icon={History}
            title={name}
            action={`Add the nodes of ${name}`}
            onTake={() => takeAdvice(editor, feeds, graph)}
          >
            <Lines lines={reasons.slice(0, FIRST_SHOWN)} />
            <Lines lines={cautions} className="text-warn" />
            <details className="text-muted text-xs">
              <summary className="cursor-pointer py-1">
                {count(graph.nodes.length, "node")}
                {changes.length > 0 && `, ${count(changes.length, "change")}`}
              </summary>
              <Lines lines={[graph.nodes.map((node) => describeNode(node).title).join(" · "), ...changes]} />
            </details>
          </Item>
        ))}
      </ul>
    </Section>
  );
}

interface ItemProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly action: string;
  readonly children: ReactNode;
  onTake(): void;
}

function Item({ icon: Icon, title, action, onTake, children }: ItemProps): ReactNode {
  return (
    <li>
      <div className="flex items-center gap-2">
        <Icon size={14} aria-hidden className="shrink-0 text-muted" />
        <h3 title={title} className="flex-1 truncate font-medium">
          {title}
        </h3>
        <IconButton label={action} icon={Plus} onClick={onTake} />
      </div>
      <div className="flex flex-col gap-0.5 pl-5.5">{children}</div>
    </li>
  );
}

function Lines({ lines, className = "text-muted" }: { lines: readonly string[]; className?: string }): ReactNode {
  return [...new Set(lines)].map((line) => (
    <p key={line} className={`wrap-anywhere text-xs ${className}`}>
      {line}
    </p>
  ));
}
