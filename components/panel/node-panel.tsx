import { type ReactNode, useState } from "react";
import type { FlatNode } from "@/core/flat-node";
import { feeders } from "@/core/flat-node";
import type { Digest } from "@/core/json";
import type { PipelineNode } from "@/core/pipeline";
import { REVIEW_PORTS } from "@/nodes/clean/review/spec";
import { catalog } from "@/nodes/specs";
import type { StepView } from "@/server/routers/canvas";
import { ReviewedChanges } from "../node-views/changes/changes";
import { NODE_VIEWS } from "../node-views/registry";
import type { TabProps } from "../node-views/view";
import { Badge } from "../ui/badge";
import { Empty } from "../ui/notice";
import { CHANGES, DataTab } from "./data-tab";
import { type EarlierResult, EarlierResults } from "./earlier-results";
import { NoResult } from "./no-result";
import { NodeLog } from "./node-log";
import { inletsOf, inputTables, type Outlet, outletsOf } from "./outlets";
import { ProfileTab } from "./profile-tab";
import { isLive, Standing } from "./standing";
import { type Tab, TabSet } from "./tab-set";
import { type Choice, type Chosen, TableChoice } from "./table-choice";

export interface NodePanelProps {
  projectId: string;
  /** The selected node or, for a subnetwork, the node behind its first output. */
  node: FlatNode;
  /** By step id. The node is missing from it while it, or a node before it, has a problem. */
  steps: Readonly<Record<string, StepView>>;
  /** At the end of the row of tabs. */
  tools: ReactNode;
  /** Changes these settings of the node, as one edit. */
  onConfigure(changes: Record<string, unknown>): void;
  onEdit: TabProps["onEdit"];
  /** Pins the node to an earlier result, or unpins it. */
  onPin(result: Digest | undefined): void;
  /** Adds a node after one of this one's outputs. Left out where that cannot be done. */
  onFollow?(port: string, node: PipelineNode): void;
  /** Runs the pipeline up to this node. */
  onRun(): void;
}

/** Below the canvas: the selected node's data, profile, changes and log, and whatever its type adds. */
export function NodePanel(props: NodePanelProps): ReactNode {
  // The tab outlasts the node, so that one can walk along a pipeline reading logs or profiles.
  const [tab, setTab] = useState<string>();
  const step = props.steps[props.node.path];
  return (
    <div className="flex h-full min-h-0 min-w-0 flex-1 flex-col bg-surface">
      {step ? (
        <StepPanel key={props.node.path} {...props} step={step} tab={tab} onTab={setTab} />
      ) : (
        <Empty>There is no data to show while this node, or one before it, has a problem.</Empty>
      )}
    </div>
  );
}

interface StepPanelProps extends NodePanelProps {
  step: StepView;
  tab: string | undefined;
  onTab(title: string | undefined): void;
}

function StepPanel({
  projectId,
  node,
  steps,
  step,
  tab,
  tools,
  onTab,
  onConfigure,
  onEdit,
  onFollow,
  onPin,
  onRun,
}: StepPanelProps): ReactNode {
  const [viewed, setViewed] = useState<EarlierResult>();
  const [choice, setChoice] = useState<Choice>({});
  const { identity, attempt } = step;
  const result = viewed ? { digest: viewed.result, outputs: viewed.outputs } : step.result;
  const isSink = catalog.get(node.node.type)?.role === "sink";
  const outlets = isSink ? inletsOf(node, steps) : result ? outletsOf(identity, result) : [];
  const inputs = isSink ? feeders(node).flatMap((id) => (steps[id]?.result ? [steps[id]] : [])) : [];
  const changes = isSink ? undefined : outlets.find(({ port }) => port === CHANGES);
  const isReviewed = catalog.get(node.node.type)?.outputs.suggestions === REVIEW_PORTS.suggestions;

  function pin(digest: Digest | undefined): void {
    setViewed(undefined);
    onPin(digest);
  }
  function view(earlier: EarlierResult): void {
    setViewed(earlier);
    onTab(undefined);
  }
  const ofTable = ([first, ...rest]: Outlet[], show: (chosen: Chosen) => ReactNode): ReactNode =>
    first ? (
      <TableChoice outlets={[first, ...rest]} choice={choice} onChoice={setChoice}>
        {show}
      </TableChoice>
    ) : (
      <NoResult step={step} onRun={onRun} />
    );
  function follow(port: string, added: PipelineNode): void {
    onFollow?.(port, added);
    onTab(undefined);
  }
  const data = (chosen: Chosen): ReactNode => (
    <DataTab projectId={projectId} {...chosen} onFollow={onFollow && !isSink ? follow : undefined} />
  );
  const setup = NODE_VIEWS[node.node.type]?.setup;
  const own = (leading: boolean): Tab[] =>
    (NODE_VIEWS[node.node.type]?.tabs ?? []).flatMap(({ title, leads = false, component: View, badge: Mark }) => {
      if (!result || leads !== leading) return [];
      const given = { projectId, identity, onConfigure, onEdit, result: result.digest, config: node.config };
      return [{ title, content: <View {...given} />, badge: Mark && <Mark {...given} /> }];
    });

  const tabs: Tab[] = [
    ...(setup
      ? [
          {
            title: setup.title,
            content: (
              <setup.component inputs={inputTables(node, steps)} config={node.config} {...{ onConfigure, onRun }} />
            ),
          },
        ]
      : []),
    ...own(true),
    { title: "Data", content: ofTable(outlets, data) },
    ...own(false),
    { title: "Profile", content: ofTable(outlets, (chosen) => <ProfileTab {...chosen} />) },
    ...(changes
      ? [
          {
            title: "Changes",
            badge: <Badge>{changes.rows.toLocaleString("en-US")}</Badge>,
            content: isReviewed ? (
              <ReviewedChanges projectId={projectId} identity={identity} result={changes.result} />
            ) : (
              ofTable([changes], data)
            ),
          },
        ]
      : []),
    {
      title: "Log",
      content: attempt ? (
        <NodeLog runId={attempt.runId} node={attempt.node} live={isLive(step)} />
      ) : (
        <Empty>This node has not run yet.</Empty>
      ),
    },
  ];
  if (!isSink) {
    const content = (
      <EarlierResults projectId={projectId} step={step} pinned={node.node.pinned} onView={view} onPin={pin} />
    );
    tabs.push({ title: "Earlier results", content });
  }
  return (
    <TabSet tabs={tabs} chosen={tab} onChoose={onTab} tools={tools}>
      <Standing
        projectId={projectId}
        node={node}
        step={step}
        inputs={inputs}
        viewed={viewed}
        onBack={() => setViewed(undefined)}
        onPin={pin}
        onRun={onRun}
      />
    </TabSet>
  );
}
