import { UserError } from "@/core/errors";
import { identityOf, type Wire } from "@/core/flat-node";
import type { SubPlan } from "@/core/job";
import type { Json } from "@/core/json";
import { mayNotRecur } from "@/core/mishaps";
import type { Tuning } from "@/core/result";
import type { Table } from "@/core/table";
import type { RunContext, SubPlanResult } from "@/engine/runner";
import { type Judge, type Ports, scoredTables } from "./goals/judge";
import type { CandidateReport } from "./report";
import type { TuneSettings } from "./settings";
import { type Given, withinPlan } from "./shared-inputs";

export type Candidate = Pick<CandidateReport, "number" | "values">;

export type Trial = Omit<CandidateReport, "tables"> & { readonly tables: readonly Table[]; readonly volatile: boolean };

type Context = Pick<RunContext, "seed" | "subPlans" | "isolated"> & Required<Pick<RunContext, "search">>;

/** Runs candidates side by side, and scores what they give. */
export class Trials {
  /** Candidates that give the same tables are scored once. */
  private readonly scores = new Map<string, ReturnType<Judge["score"]>>();

  constructor(
    private readonly context: Context,
    private readonly settings: TuneSettings,
    private readonly judge: Judge,
  ) {}

  /** By identity, the settings of a candidate. */
  tuningOf({ values }: Candidate): Tuning {
    const tuning: Record<string, Record<string, Json>> = {};
    const { path, nodes } = this.context.search;
    for (const [index, { node, setting }] of this.settings.vary.entries()) {
      for (const identity of nodes.filter((each) => each.path === `${path}/${node}`).map(identityOf)) {
        tuning[identity] = { ...tuning[identity], [setting]: values[index] ?? null };
      }
    }
    return tuning;
  }

  /** The best first, and those that failed last. */
  async run(candidates: readonly Candidate[], given: Given, share: number): Promise<Trial[]> {
    const results = await this.context.subPlans(candidates.map((candidate) => this.planOf(candidate, given)));
    const trials: Trial[] = [];
    for (const [index, { number, values }] of candidates.entries()) {
      trials.push({ number, values, share, ...(await this.assess(results[index] as SubPlanResult, given)) });
    }
    const sign = this.judge.prefer === "highest" ? -1 : 1;
    const order = ({ outcome }: Trial): number => (outcome ? sign * outcome.score : Number.MAX_VALUE);
    return trials.sort((a, b) => order(a) - order(b) || a.number - b.number);
  }

  private planOf(candidate: Candidate, given: Given): SubPlan {
    const { search, seed } = this.context;
    const tuning = this.tuningOf(candidate);
    const hidden = new Set(this.judge.heldOut.map(({ question }) => question));
    const nodes = search.nodes.map((node) => ({
      ...node,
      config: { ...node.config, ...tuning[identityOf(node)] },
      inputs: Object.fromEntries(
        Object.entries(node.inputs).map(([port, wires]) => [port, wires.map((wire) => withinPlan(search, wire))]),
      ),
    }));
    return { nodes, given, seed, decisions: search.decisions.filter(({ question }) => !hidden.has(question)) };
  }

  private async assess(result: SubPlanResult, given: Given): Promise<Omit<Trial, keyof Candidate | "share">> {
    if (result.status === "failed") return failure(result.error);
    const { search, isolated } = this.context;
    const tablesOn = async (wires: readonly Wire[]): Promise<Table[]> => {
      const inner = wires.map((wire) => withinPlan(search, wire));
      return (await Promise.all(inner.map((wire) => given[wire.step]?.tables ?? result.tables(wire)))).flat();
    };
    const held = async (ports: readonly (readonly [string, readonly Wire[]])[]): Promise<Map<string, Table[]>> =>
      new Map(await Promise.all(ports.map(async ([name, wires]) => [name, await tablesOn(wires)] as const)));
    const ports: Ports = {
      inputs: await held(Object.entries(search.inputs)),
      outputs: await held(search.outputs.map(({ name, wires }) => [name, wires])),
    };
    const key = JSON.stringify(
      [...ports.inputs.values(), ...ports.outputs.values()].flat().map(({ digest }) => digest),
    );
    const scoring = this.scores.get(key) ?? isolated((bench) => this.judge.score(bench, ports));
    this.scores.set(key, scoring);
    try {
      const { volatile, ...score } = await scoring;
      const { goal } = this.settings;
      const tables = scoredTables(ports, goal.kind === "sql" ? undefined : goal.output);
      const outcome = { ...score, rows: tables.reduce((sum, { rows }) => sum + rows, 0), seconds: result.seconds };
      return { outcome, tables, error: null, volatile: volatile || result.volatile };
    } catch (error) {
      if (error instanceof UserError) return failure(error.message);
      throw error;
    }
  }
}

/** A winner that owes its place to another's crash must not stay in the cache. */
function failure(error: string): Omit<Trial, keyof Candidate | "share"> {
  return { outcome: null, tables: [], error, volatile: mayNotRecur(error) };
}
