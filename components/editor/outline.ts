import { type End, INLET } from "@/core/edits/links";
import type { FlatNode, Wire } from "@/core/flat-node";
import { type Flattened, flatten } from "@/core/flatten";
import type { Pipeline } from "@/core/pipeline";
import { type Plan, planPipeline } from "@/core/plan";
import type { Problem } from "@/core/problem";
import { catalog } from "@/nodes/specs";
import type { StepView } from "@/server/routers/canvas";
import { type EditorState, type Live, pathOf } from "./state";

/** The document as it would run, with what the server last said of it. */
export interface Outline {
  readonly nodes: ReadonlyMap<string, FlatNode>;
  readonly composites: readonly FlatNode[];
  readonly wiresFrom: Flattened["wiresFrom"];
  readonly plan: Plan;
  readonly steps: Readonly<Record<string, StepView>>;
  readonly lastShapes: EditorState["shapes"];
  readonly problems: readonly Problem[];
}

const outlines = new WeakMap<Pipeline, { live?: Live; outline: Outline }>();

/** The same object for as long as neither the document nor the live state changes. */
export function outlineOf({ history: { present }, live, shapes }: EditorState): Outline {
  const known = outlines.get(present);
  if (known && known.live === live) return known.outline;
  const structure = known?.outline ?? structureOf(present);
  // Going by identity, a node keeps its state while its new name is still being saved.
  const { plan } = structure;
  const views = new Map(Object.values(live?.steps ?? {}).map((view) => [view.identity, view as StepView]));
  const steps = Object.fromEntries(
    plan.steps.flatMap(({ id, identity }) => {
      const view = views.get(identity);
      return view ? [[id, view]] : [];
    }),
  );
  // A node can be called `constructor`.
  Object.setPrototypeOf(steps, null);
  // Problems of settings and links are found here, at once. Those that take files or columns to see are the server's.
  // So are those that only a plug-in's own code can see.
  const isPlugged = (node: string): boolean => plan.steps.some(({ id, spec }) => id === node && spec.plugIn);
  const ofData = (live?.problems ?? []).filter(
    ({ node = "" }) => (live?.steps[node] && steps[node]) || isPlugged(node),
  );
  const outline = { ...structure, steps, lastShapes: shapes, problems: [...plan.problems, ...ofData] };
  outlines.set(present, { live, outline });
  return outline;
}

function structureOf(pipeline: Pipeline): Pick<Outline, "nodes" | "composites" | "wiresFrom" | "plan"> {
  const { nodes, composites, wiresFrom } = flatten(pipeline, catalog);
  return {
    nodes: new Map(nodes.map((node) => [node.path, node])),
    composites,
    wiresFrom,
    plan: planPipeline(pipeline, catalog),
  };
}

/** The runs that a person, or a schedule, started and that have not ended. */
export function openRunsOf({ live }: EditorState): Live["openRuns"] {
  return live?.openRuns.filter(({ trigger }) => trigger !== "preview") ?? [];
}

/** The outputs of steps that lie behind a port of the level in view. */
export function wiresAt(state: EditorState, { node, port }: End): Wire[] {
  return outlineOf(state).wiresFrom(pathOf(state, ""), node === INLET ? `$${port}` : `${node}.${port}`);
}
