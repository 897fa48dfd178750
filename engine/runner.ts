import type { z } from "zod";
import type { Search, Wire } from "@/core/flat-node";
import type { Arrival } from "@/core/gather";
import type { SubPlan } from "@/core/job";
import type { Json } from "@/core/json";
import type { FileSelection, InputPorts, NodeSpec, OnPorts, OutputPorts } from "@/core/node";
import type { Decision, QuestionKind } from "@/core/question";
import type { Tuning } from "@/core/result";
import type { Table } from "@/core/table";
import type { Database } from "./database";
import type { Artifacts } from "./session";
import type { SourceFiles } from "./source-files";
import type { Tables } from "./tables";

/** What every piece of a node's work is given. It runs in a process of its own, so a long loop blocks nothing else. */
export interface Workbench {
  readonly db: Database;
  readonly tables: Tables;
  /** A folder that is removed afterwards. */
  readonly scratch: string;
  readonly artifacts: Artifacts;
  /** Aborted when the run is cancelled. Queries are interrupted anyway, and a process that does not stop is ended. */
  readonly signal: AbortSignal;
  log(message: string): void;
  progress(message: string, share?: number): void;
}

/** A piece of a node's work that is cached by its arguments alone, so they must hold all that it depends on. */
export interface Part<Args extends Json = Json, Result extends Json = Json> {
  readonly name: string;
  /** How many calls go in one activity. When no more than this are missing from the cache, the step makes them itself. */
  readonly batchSize: number;
  /** How much of a batch a call fills, if it can be more than its place in `batchSize`. Heeded where workers can share them. */
  share?(args: Args): number;
  /** Set by a part that several node types list: it is then cached for them all, under this version of its own. */
  readonly version?: number;
  run(args: Args, bench: Workbench): Promise<Result>;
}

/** As much of a part as it takes to find its results. */
export type Named<Args extends Json, Result extends Json> = Partial<Part<Args, Result>> & Pick<Part, "name">;

export function definePart<Args extends Json, Result extends Json>(part: Part<Args, Result>): Part<Args, Result> {
  return part;
}

export type SubPlanResult =
  | {
      readonly status: "done";
      /** What its steps took when they were first run, whether or not they were cached this time. */
      readonly seconds: number;
      readonly volatile: boolean;
      tables(wire: Wire): Promise<readonly Table[]>;
    }
  | { readonly status: "failed"; readonly error: string };

/** A node's dealings with people. */
export interface Review {
  /** How many more questions `ask` will take. */
  readonly questionsLeft: number;
  /** The same for a kind with precedents: beyond the budget, `ask` keeps its questions as doubts. */
  readonly doubtsLeft: number;
  /** What people have decided. A null answer means that the question was skipped. */
  decisions<Subject, Answer>(
    kind: QuestionKind<Subject, unknown, Answer>,
  ): { subject: Subject; answer: Answer | null }[];
  /**
   * Puts a question, unless it is decided already or none are left, and says whether it did. The runner goes on with
   * its own best judgement; when the round has been answered, it runs again and may ask another.
   */
  ask<Subject, Detail, Answer>(
    kind: QuestionKind<Subject, Detail, Answer>,
    question: { subject: NoInfer<Subject>; detail: NoInfer<Detail>; suggestion: NoInfer<Answer> },
  ): boolean;
  /** Notes a doubt without asking. If people have settled its like before, the runner runs again with that answer. */
  doubt<Subject, Detail, Answer>(
    kind: QuestionKind<Subject, Detail, Answer>,
    doubt: { subject: NoInfer<Subject>; detail: NoInfer<Detail> },
  ): void;
}

/** The world beyond the store. Only sources and sinks can reach it. */
export interface Outside {
  /** The workspace's folder, which holds its configuration. */
  readonly workspace: string;
  readonly project: string;
  /** For a sink: what the pipeline's own sources read. */
  readonly sources: readonly FileSelection[];
  /** For a sink: the names of the pipeline's other nodes of its type. */
  readonly peers: readonly string[];
  /** The files that the node's `reads` selects. */
  sourceFiles(): Promise<SourceFiles>;
  /** The real place that a path in the pipeline names. Throws if it is out of bounds. */
  resolve(path: string): Promise<string>;
  /** Has `write` make a file at `draft`, and then puts it at `path` atomically, keeping the file that it replaces. */
  deliver(path: string, write: (draft: string) => Promise<void>): Promise<void>;
}

/**
 * What a node leaves for its next run, whatever its inputs are by then. It is no part of the cache key and may be gone
 * at any time, so it can save work, but must never change an output.
 */
export interface Memo {
  recall<Note extends Json>(): Promise<Note | undefined>;
  leave(note: Json): Promise<void>;
}

export interface RunContext<Inputs extends InputPorts = InputPorts, Settings = unknown> extends Workbench {
  /** The node's id, which names the tables that it makes. */
  readonly id: string;
  readonly inputs: OnPorts<Inputs, Table>;
  /** What each link of a port brings. */
  arrivals(port: keyof Inputs & string): readonly Arrival<Table>[];
  /** For a tuning step: what it is to try, and what people have decided for those nodes. */
  readonly search?: Search & { readonly decisions: readonly Decision[] };
  readonly settings: Settings;
  readonly seed: number;
  readonly review: Review;
  readonly outside: Outside;
  readonly memo: Memo;
  /** A sentence that stays with the result, and shows on the node. */
  warn(message: string): void;
  /**
   * The results of many calls of a part. If they have to be spread over workers, this call does not return: the
   * runner is started again when they are cached. So keep the work before it cheap, or make that a part too.
   */
  parts<Args extends Json, Result extends Json>(part: Part<Args, Result>, calls: readonly Args[]): Promise<Result[]>;
  /** What the cache has of one call of a part, with nothing made. */
  cachedPart<Args extends Json, Result extends Json>(
    part: Named<Args, Result>,
    args: Args,
  ): Promise<Result | undefined>;
  /** Whether other workers could share the step's work. That may decide where it is done, but never what it gives. */
  hasCompany(): Promise<boolean>;
  /** Lends a database of its own, for work that confines it. */
  isolated<T>(use: (bench: Workbench) => Promise<T>): Promise<T>;
  /** Has the host run other nodes, sharing the cache. Like `parts`, it starts the runner again when they have ended. */
  subPlans(plans: readonly SubPlan[]): Promise<SubPlanResult[]>;
}

export interface Produced<Outputs extends OutputPorts = OutputPorts> {
  readonly outputs: OnPorts<Outputs, Table>;
  /** Whatever the node's own screen shows. */
  readonly report?: Json;
  readonly tuning?: Tuning;
  /** Set when the first output, a `tables` port, holds one table that is to be taken as such, not as a collection of one. */
  readonly single?: boolean;
  /** Set when the result depends on the clock or a database: the node then runs every time. */
  readonly volatile?: boolean;
  /** Set by a sink that found its destination already right: the node is reported as cached. */
  readonly unchanged?: boolean;
}

export interface Runner<
  Inputs extends InputPorts = InputPorts,
  Outputs extends OutputPorts = OutputPorts,
  Settings extends z.ZodType = z.ZodType,
  Interim = unknown,
> {
  readonly spec: NodeSpec<Inputs, Outputs, Settings>;
  readonly parts?: readonly Part[];
  run(context: RunContext<Inputs, z.output<Settings>>): Promise<Interim>;
  settle?(
    interim: Interim,
    state: Json | undefined,
    context: RunContext<Inputs, z.output<Settings>>,
  ): Promise<Produced<Outputs> & { state: Json }>;
}

/** A node's implementation: a pure function from inputs, settings, decisions and a seed to outputs and questions. */
export function defineRunner<Inputs extends InputPorts, Outputs extends OutputPorts, Settings extends z.ZodType>(
  spec: NodeSpec<Inputs, Outputs, Settings>,
  runner: {
    readonly parts?: readonly Part[];
    run(context: RunContext<Inputs, z.output<Settings>>): Promise<Produced<Outputs>>;
  },
): Runner {
  return { spec, ...runner } as Runner;
}

/**
 * A runner that remembers something from run to run. `run` is the costly step, and is cached whatever the state.
 * `settle` is the small one: it takes that result and the state, and gives the outputs and the next state. Both are
 * JSON, which may hold tables. Settling the same result again on the new state must give the same ids.
 */
export function defineStatefulRunner<
  Inputs extends InputPorts,
  Outputs extends OutputPorts,
  Settings extends z.ZodType,
  Interim extends Json,
  State extends Json,
>(
  spec: NodeSpec<Inputs, Outputs, Settings>,
  runner: {
    readonly parts?: readonly Part[];
    run(context: RunContext<Inputs, z.output<Settings>>): Promise<Interim>;
    settle(
      interim: Interim,
      state: State | undefined,
      context: RunContext<Inputs, z.output<Settings>>,
    ): Promise<Produced<Outputs> & { state: State }>;
  },
): Runner {
  return { spec, ...runner } as Runner;
}
