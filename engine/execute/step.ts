import { UserError } from "@/core/errors";
import { type Arrival, columnProblems, gatherInputs } from "@/core/gather";
import type { Job } from "@/core/job";
import type { Json } from "@/core/json";
import { firstPort, type NodeSpec } from "@/core/node";
import { describeProblem } from "@/core/problem";
import type { OutputSummary, Receipt, StepResult } from "@/core/result";
import type { Table } from "@/core/table";
import { digestJson } from "../digest";
import { fileFacts, loadPort, savePort } from "../results";
import type { Produced, RunContext, Runner, Workbench } from "../runner";
import type { StepLog } from "../step-log";
import type { Store } from "../store";
import { runOnTable, saveTableReports } from "./each-table";
import { memoFor } from "./memo";
import { outsideFor } from "./outside";
import { hasCompany, PartCache } from "./parts";
import { ReviewRound } from "./review";
import { subPlanResults } from "./sub-plans";

export interface Execution {
  readonly job: Job;
  readonly runner: Runner;
  readonly store: Store;
  readonly log: StepLog;
  withBench<T>(use: (bench: Workbench) => Promise<T>): Promise<T>;
}

/** Runs a node on its inputs, and stores what it gives. */
export async function runStep(execution: Execution): Promise<{ result: StepResult; unchanged: boolean }> {
  const { job, runner, store, log } = execution;
  const started = performance.now();
  const arrivals = await loadArrivals(job, store);
  const { forEachTable, calls } = gatherInputs(runner.spec, arrivals);
  const subjects = forEachTable ? calls.map((inputs) => Object.values(inputs)[0] as Table) : undefined;
  if (subjects && runner.settle) throw new UserError("This node takes one table, not a collection. Union them first.");
  const review = new ReviewRound(job.decisions, job.recipe.questionsLeft);
  const parts = new PartCache(job, store);
  const warnings: string[] = [];
  const receipts: Receipt[] = [];

  const produced: (Produced & { state?: Json })[] = [];
  for (const [index, inputs] of calls.entries()) {
    const problems = columnProblems(runner.spec, inputs, job.step.settings);
    if (problems.length > 0) throw new UserError(problems.map(describeProblem).join(" "));
    const table = subjects?.[index];
    const subject = table ? `${table.name}: ` : "";
    const contextOn = (bench: Workbench): RunContext => ({
      ...bench,
      id: job.step.name,
      inputs,
      arrivals: (port) => arrivals[port] ?? [],
      search: job.step.search && { ...job.step.search, decisions: job.decisions },
      settings: job.step.settings,
      seed: job.seed,
      review,
      outside: outsideFor(job, runner.spec, store, receipts),
      memo: memoFor(job, store),
      warn(message) {
        warnings.push(subject + message);
        log.write("warning", subject + message);
      },
      parts: (part, args) => parts.results(part, args, bench),
      cachedPart: async (part, args) => (await parts.cached(part, [args]))[0],
      hasCompany: () => hasCompany(store),
      isolated: execution.withBench,
      subPlans: (plans) => subPlanResults(plans, job, store),
    });
    const run = (): Promise<unknown> => execution.withBench((bench) => runner.run(contextOn(bench)));
    const { settle } = runner;
    if (!settle) {
      const call = { inputs, warnings, run: run as () => Promise<Produced> };
      produced.push(await (table ? runOnTable({ ...call, table }, parts, execution) : call.run()));
      continue;
    }
    const stateless = await parts.memoised("stateless", { ...job.recipe, state: null }, async () => ({
      interim: await run(),
      warnings: warnings.splice(0),
      questions: review.questions.splice(0),
      doubts: review.doubts.splice(0),
    }));
    warnings.push(...stateless.warnings);
    review.questions.push(...stateless.questions);
    review.doubts.push(...stateless.doubts);
    const state = await loadState(execution);
    produced.push(await execution.withBench((bench) => settle(stateless.interim, state, contextOn(bench))));
  }
  await checkFilesHeldStill(execution);

  const [first] = produced;
  const result: StepResult = {
    recipe: job.recipe,
    outputs: await saveOutputs(produced, subjects, execution),
    warnings,
    report: !forEachTable && first?.report !== undefined ? await store.putJson(first.report) : null,
    tableReports: subjects && (await saveTableReports(produced, subjects, store)),
    questions: review.questions,
    doubts: review.doubts.length > 0 ? await store.putJson(review.doubts) : undefined,
    state: first?.state === undefined ? null : await store.putJson(first.state),
    tuning: first?.tuning,
    receipts,
    reusable: !produced.some(({ volatile }) => volatile),
    seconds: (performance.now() - started) / 1000,
  };
  return { result, unchanged: first !== undefined && produced.every(({ unchanged }) => unchanged) };
}

async function loadArrivals(job: Job, store: Store): Promise<Record<string, Arrival<Table>[]>> {
  const arrivals: Record<string, Arrival<Table>[]> = {};
  for (const [port, wires] of Object.entries(job.inputs)) {
    arrivals[port] = await Promise.all(
      wires.map(async (wire) => ({ ...(await loadPort(store, wire)), label: wire.label })),
    );
  }
  return arrivals;
}

async function loadState({ job, runner, store }: Execution): Promise<Json | undefined> {
  const { state } = job.recipe;
  if (!state) return undefined;
  if (await store.has(state)) return store.getJson<Json>(state);
  // A source remembers only its tables' names, and is of more use without them than not at all.
  if (runner.spec.role === "source") return undefined;
  throw new UserError(
    "What this node remembers, such as entity ids, has been removed from the workspace's store. Restore the store, or start afresh with a new node under another id.",
  );
}

/** Otherwise what was read from the new file would be cached under the old file's digest. */
async function checkFilesHeldStill({ job, runner, store }: Execution): Promise<void> {
  if (!job.outside || !runner.spec.reads) return;
  if (digestJson(await fileFacts(runner.spec, job.step.settings, job.outside.reach, store)) !== job.recipe.files) {
    throw new UserError("A file changed while it was being read. Run again once it has been saved.");
  }
}

/** `subjects` are the tables that the node ran on one by one, if it did: each output is then a collection named after them. */
async function saveOutputs(
  produced: readonly Produced[],
  subjects: readonly Table[] | undefined,
  { job, runner, store }: Execution,
): Promise<Record<string, OutputSummary>> {
  const spec: NodeSpec = runner.spec;
  const outputs: Record<string, OutputSummary> = {};
  for (const [name, port] of Object.entries(spec.outputs)) {
    const tables = produced.flatMap((call, index) =>
      [call.outputs[name] ?? []].flat().map((table) => ({
        ...table,
        name: subjects?.[index]?.name ?? table.name,
        readBy: spec.role === "source" ? job.step.name : table.readBy,
      })),
    );
    const isSingle = produced[0]?.single && name === firstPort(spec.outputs);
    const collection = (port.kind === "tables" && !isSingle) || subjects !== undefined;
    outputs[name] = await savePort(store, { collection, tables });
  }
  return outputs;
}
