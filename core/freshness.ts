import { UserError } from "./errors";
import { feeders } from "./flat-node";
import type { Digest, Json } from "./json";
import { firstPort } from "./node";
import type { Plan, Step } from "./plan";
import { type Decision, FINISH } from "./question";
import type { Recipe, StoredResult } from "./result";

/** What a project remembers between runs. */
export interface Memory {
  readonly decisions: readonly Decision[];
  /** State artifacts, by node identity. */
  readonly states: ReadonlyMap<string, Digest>;
  /** False under `--no-review`. */
  readonly review: boolean;
}

/** The facts that freshness needs from the disk. */
export interface Evidence {
  /** Sluice's own version. */
  readonly release: string;
  digest(value: Json): Digest;
  /** What identifies the files that a step reads, or the place that it writes to. */
  files(step: Step): Promise<Json>;
  /** The cached result of a recipe, if it can be reused and whatever it delivered is still in place. */
  lookUp(recipe: Recipe): Promise<StoredResult | undefined>;
  pinned(result: Digest): Promise<StoredResult>;
}

export type InputManifests = Readonly<Record<string, readonly { readonly manifest: Digest; readonly label: string }[]>>;

/** What a step would run on. */
export interface Ingredients {
  readonly recipe: Recipe;
  readonly settings: Json;
  readonly inputs: InputManifests;
  readonly decisions: readonly Decision[];
}

export type Freshness =
  | { readonly state: "fresh"; readonly result: StoredResult }
  | ({ readonly state: "stale" } & Ingredients)
  /** Something that feeds the step has no finished result yet. */
  | { readonly state: "upstream" };

export interface Situation {
  readonly plan: Plan;
  readonly memory: Memory;
  readonly evidence: Evidence;
  /** The finished results known so far, by step id. */
  readonly results: ReadonlyMap<string, StoredResult>;
}

/** Whether a step has to run. The planner and the canvas both ask this one function, so they cannot disagree. */
export async function assess(step: Step, situation: Situation, force = false): Promise<Freshness> {
  const { plan, memory, evidence, results } = situation;
  if (step.pinned) return { state: "fresh", result: standIn(step, await evidence.pinned(step.pinned)) };
  if (!feeders(step).every((id) => results.has(id))) return { state: "upstream" };

  const inputs = inputManifests(step, situation);
  const basis = evidence.digest(inputs);
  const decisions = decisionsFor(step, plan, memory.decisions);
  const settings = tunedSettings(step, results);
  const recipe: Recipe = {
    code: [`${step.spec.type}@${step.spec.version}`, evidence.release, step.spec.edition].filter(Boolean).join(" "),
    settings: evidence.digest([
      step.name,
      settings,
      plan.seed,
      ...(step.search ? [step.search as unknown as Json] : []),
    ]),
    inputs: basis,
    files: evidence.digest(await evidence.files(step)),
    decisions: evidence.digest(decisionFacts(decisions)),
    questionsLeft: memory.review ? questionsLeft(step, basis, memory.decisions) : 0,
    state: step.spec.stateful ? (memory.states.get(step.identity) ?? null) : null,
  };
  const result = force ? undefined : await evidence.lookUp(recipe);
  return result ? { state: "fresh", result } : { state: "stale", recipe, settings, inputs, decisions };
}

/** Whether `assess` looks at the project's memory for this step. For most it need not be read. */
export function goesByMemory({ askers, spec }: Step): boolean {
  return askers.length > 0 || spec.stateful === true;
}

function tunedSettings({ identity, spec, config, settings, tunedBy }: Step, results: Situation["results"]): Json {
  const chosen = tunedBy === undefined ? undefined : results.get(tunedBy)?.tuning?.[identity];
  if (!chosen) return settings;
  const tuned = spec.settings.safeParse({ ...config, ...chosen });
  if (!tuned.success) throw new UserError(`The settings that "${tunedBy}" is pinned to no longer fit. Unpin it.`);
  return tuned.data as Json;
}

function standIn({ spec }: Step, pinned: StoredResult): StoredResult {
  const missing = Object.keys(spec.outputs).find((port) => !pinned.outputs[port]);
  if (missing) throw new UserError(`The result that this node is pinned to has no output "${missing}". Unpin it.`);
  return { ...pinned, questions: [] };
}

function inputManifests(step: Step, { plan, results }: Situation): InputManifests {
  return Object.fromEntries(
    Object.entries(step.inputs).map(([name, wires]) => [
      name,
      wires.map(({ step: id, port }) => ({
        manifest: results.get(id)?.outputs[port]?.manifest ?? "",
        label: wireLabel(plan, id, port),
      })),
    ]),
  );
}

/** The name that a table takes when it meets another of the same name: its node's id, and the port unless it is the first. */
export function wireLabel(plan: Plan, id: string, port: string): string {
  const feeder = plan.byId.get(id);
  return feeder && firstPort(feeder.spec.outputs) === port ? feeder.name : `${feeder?.name}_${port}`;
}

/** A step's own decisions, and those of its kinds whose node has been deleted: an answer outlives an edit. */
export function decisionsFor({ askers }: Step, plan: Plan, all: readonly Decision[]): Decision[] {
  const applying = askers.flatMap(({ identity, kinds }) => {
    const orphans = all.filter(({ kind, node }) => kinds.includes(kind) && !plan.identities.has(node));
    const own = all.filter(({ kind, node }) => kinds.includes(kind) && node === identity);
    const byQuestion = new Map([...orphans, ...own].map((decision) => [decision.question, decision]));
    return [...byQuestion.values()].sort((a, b) => (a.question < b.question ? -1 : 1));
  });
  return [...new Set(applying)];
}

/** What a recipe knows of decisions. */
export function decisionFacts(decisions: readonly Decision[]): Json {
  return decisions.map(({ question, answer }) => [question, answer]);
}

function questionsLeft(step: Step, basis: Digest, all: readonly Decision[]): number {
  if (!step.spec.asks) return 0;
  const made = all.filter((decision) => decision.node === step.identity && decision.basis === basis);
  if (made.some((decision) => decision.kind === FINISH)) return 0;
  const { questions = Number.MAX_SAFE_INTEGER } = step.settings as { questions?: number };
  return Math.max(0, questions - made.length);
}

export const STALE_CAUSES = {
  never: "It has not run yet.",
  code: "It was run by another version of Sluice, or of a plug-in.",
  settings: "Its settings have changed.",
  files: "Its files have changed.",
  inputs: "Its input has changed.",
  decisions: "A decision has changed.",
  questionsLeft: "It can ask more, or fewer, questions than before.",
  state: "What it remembers has moved on since.",
  volatile: "It depends on the clock, a database, a zone or a whole folder tree, so it always runs.",
  destination: "What it wrote is no longer there.",
  cleared: "Its result was cleared from the cache.",
  upstream: "A node before it has to run first.",
} as const;

export type StaleCause = keyof typeof STALE_CAUSES;

/** Why a stale step is stale, given the last result that it had. */
export function staleCause(recipe: Recipe, last: StoredResult | undefined): StaleCause {
  if (!last) return "never";
  const parts = ["code", "settings", "files", "inputs", "decisions", "questionsLeft"] as const;
  const changed = parts.find((part) => recipe[part] !== last.recipe[part]);
  if (changed) return changed;
  if (recipe.state !== last.state) return "state";
  if (!last.reusable) return "volatile";
  return last.receipts.length > 0 ? "destination" : "cleared";
}
