import type { FlatNode, Search } from "./flat-node";
import type { InputManifests } from "./freshness";
import type { Arrival } from "./gather";
import type { Digest, Json } from "./json";
import type { FileSelection } from "./node";
import type { Decision } from "./question";
import type { Recipe } from "./result";
import type { Table } from "./table";

/** Where a pipeline's paths start, and how far they may reach. */
export type Reach = {
  readonly base: string;
  /** The folder behind the `uploads:` prefix. */
  readonly uploads: string;
  readonly workspace: string;
  /** Whether paths must stay inside `base`, as they must in the studio. */
  readonly confined: boolean;
};

/** Nodes that a step asks its host to run. It holds all that their results depend on. */
export type SubPlan = {
  readonly nodes: readonly FlatNode[];
  /** A wire can name each of these as a step, with the port `tables`. */
  readonly given: Readonly<Record<string, Arrival<Table>>>;
  readonly decisions: readonly Decision[];
  readonly seed: number;
};

export type SubPlanOutcome =
  | { readonly status: "done"; readonly results: Readonly<Record<string, Digest>> }
  | { readonly status: "failed"; readonly error: string };

/** Calls of one of a runner's parts. */
export type PartBatch = { readonly part: string; readonly calls: readonly Json[] };

/** One piece of work for a compute worker. It travels through the store, so only its digest enters a workflow's history. */
export type Job = {
  readonly run: string;
  readonly project: string;
  readonly step: {
    readonly id: string;
    readonly name: string;
    readonly type: string;
    readonly settings: Json;
    readonly search?: Search;
  };
  readonly seed: number;
  readonly recipe: Recipe;
  readonly inputs: InputManifests;
  readonly decisions: readonly Decision[];
  /** Whether cached results, the parts' included, are passed over. */
  readonly force: boolean;
  /** Given to sources and sinks alone, with all the pipeline's own sources, which no sink may overwrite. */
  readonly outside?: {
    readonly reach: Reach;
    readonly sources: readonly FileSelection[];
    /** The names of the pipeline's other sinks of this type. */
    readonly peers?: readonly string[];
  };
  /** The sub-plans that have run for this step so far, by their digest. */
  readonly subPlans: Readonly<Record<Digest, SubPlanOutcome>>;
  /** When set, the job is to compute these parts and not the step itself. */
  readonly batch?: PartBatch;
};

export type JobOutcome =
  /** `unchanged`: the result was there already, left by an attempt that was cut short or by another run. */
  | { readonly status: "done"; readonly result: Digest | null; readonly unchanged: boolean }
  /** The step will be started again once the work in this `Needs` artifact is done. */
  | { readonly status: "suspended"; readonly needs: Digest }
  | { readonly status: "failed"; readonly error: string };

export type Needs = { readonly batches: readonly PartBatch[]; readonly subPlans: readonly Digest[] };
