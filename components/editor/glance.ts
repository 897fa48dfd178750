import type { End } from "@/core/edits/links";
import { isWithin } from "@/core/flat-node";
import { STALE_CAUSES, type StaleCause } from "@/core/freshness";
import type { PipelineNode } from "@/core/pipeline";
import type { OutputSummary } from "@/core/result";
import type { StepView } from "@/server/routers/canvas";
import { type Outline, outlineOf, wiresAt } from "./outline";
import { type EditorState, insideOf } from "./state";

/** The most pressing first: a subnetwork is in the first of these states that any of its nodes is in. */
const STATES = [
  "running",
  "reading",
  "waiting",
  "problem",
  "failed",
  "blocked",
  "stale",
  "new",
  "volatile",
  "fresh",
  "pinned",
  "bypassed",
] as const;

export type NodeState = (typeof STATES)[number];

const IN_BRIEF: Record<StaleCause, string> = {
  never: "",
  code: "new version",
  settings: "settings",
  files: "new files",
  inputs: "new input",
  decisions: "decisions",
  questionsLeft: "questions",
  state: "new state",
  volatile: "always runs",
  destination: "file gone",
  cleared: "cleared",
  upstream: "upstream",
};

/** How a node stands, in a form that is cheap to compare. */
export interface Glance {
  readonly state: NodeState;
  /** A sentence on why it is in that state, or what it is doing. */
  readonly why: string;
  /** Why it is stale, in a word or two. */
  readonly cause?: string;
  /** Of the work that is under way, from 0 to 1. */
  readonly share?: number;
  readonly startedAt?: string;
  readonly seconds?: number;
  readonly questions?: number;
  readonly warnings?: number;
}

export function glanceAt(state: EditorState, node: PipelineNode, path: string): Glance {
  if (node.bypass) return { state: "bypassed", why: "It hands its first input on, untouched." };
  const outline = outlineOf(state);
  if (!insideOf(node)) return glanceAtStep(outline, path);

  const own = outline.problems.find((problem) => problem.node === path);
  if (own) return { state: "problem", why: own.message };
  const inner = [...outline.nodes.keys()]
    .filter((step) => isWithin(step, path))
    .map((step) => ({ id: step.slice(path.length + 1), ...glanceAtStep(outline, step) }));
  const [first] = inner.toSorted((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
  if (!first) return { state: "new", why: "There is nothing in it to run." };
  const total = (key: "seconds" | "warnings"): number => inner.reduce((sum, glance) => sum + (glance[key] ?? 0), 0);
  const { id, ...glance } = first;
  const why = glance.state === "fresh" || id === "" ? glance.why : `${id}: ${glance.why}`;
  return { ...glance, why, seconds: glance.seconds && total("seconds"), warnings: total("warnings") };
}

function glanceAtStep({ steps, problems, nodes, plan }: Outline, path: string): Glance {
  const step = steps[path];
  const active = step && activity(step);
  if (active) return active;
  const problem = problems.find(({ node }) => node === path);
  if (problem) {
    const [setting] = problem.missingColumn ? [] : (problem.setting ?? []);
    return { state: "problem", why: setting === undefined ? problem.message : `${setting}: ${problem.message}` };
  }
  if (step) return standing(step, nodes.get(path)?.node.pinned !== undefined);
  return plan.steps.some(({ id }) => id === path)
    ? { state: "new", why: STALE_CAUSES.never }
    : { state: "blocked", why: "A node before it has a problem." };
}

function activity({ attempt, result }: StepView): Glance | undefined {
  if (attempt?.status === "waiting") {
    return { state: "waiting", why: "It waits for your answers.", questions: result?.questions };
  }
  if (attempt?.status !== "running") return undefined;
  if (attempt.isPreview) return { state: "reading", why: "Its files are being read, to learn their columns." };
  const { message = "It is running.", share } = attempt.progress ?? {};
  return { state: "running", why: message, share, startedAt: attempt.startedAt ?? undefined };
}

function standing({ attempt, result, stale }: StepView, isPinned: boolean): Glance {
  const figures = { seconds: result?.seconds, warnings: result?.warnings.length };
  if (isPinned) return { state: "pinned", why: "An earlier result stands in for running it.", ...figures };
  if (stale === null && result?.questions) return { state: "stale", why: "It has questions. Run it to be asked." };
  if (stale === null) return { state: "fresh", why: "Its result is up to date.", ...figures };
  if (attempt?.status === "failed") return { state: "failed", why: attempt.error ?? "Its last run failed." };
  if (attempt?.status === "blocked") return { state: "blocked", why: "A node before it failed." };
  const state = stale === "never" ? "new" : stale === "volatile" ? stale : "stale";
  return { state, why: STALE_CAUSES[stale], cause: IN_BRIEF[stale], ...figures };
}

/** The warnings of a node's result and, each after its name, those of the nodes inside it. */
export function warningsAt({ steps }: Outline, path: string): string[] {
  const warnings = Object.entries(steps).flatMap(([id, { result }]) => {
    if (!result || !isWithin(id, path)) return [];
    return result.warnings.map((warning) => (id === path ? warning : `${id.slice(path.length + 1)}: ${warning}`));
  });
  return [...new Set(warnings)];
}

/** What an output port last gave. The port may be that of a subnetwork, or of a bypassed node. */
export function outputAt(state: EditorState, from: End): (OutputSummary & { fresh: boolean }) | undefined {
  const { steps } = outlineOf(state);
  const [wire, ...others] = wiresAt(state, from);
  const step = wire && others.length === 0 ? steps[wire.step] : undefined;
  const output = wire && step?.result?.outputs[wire.port];
  return (
    output && { ...output, fresh: (step?.stale === null || step?.stale === "volatile") && !step.result?.questions }
  );
}
