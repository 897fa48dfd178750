import type { Json } from "@/core/json";
import type { Table } from "@/core/table";
import { ReviewRound } from "@/engine/execute/review";
import type { Produced, RunContext } from "@/engine/runner";
import { withDatabase } from "@/engine/session";
import type { Store } from "@/engine/store";
import { loadRunner } from "@/nodes/runners";

export async function timed<T>(label: string, work: () => Promise<T>): Promise<T> {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(usage);
  const [seconds, cpu] = [(performance.now() - start) / 1000, (user + system) / 1e6].map((time) => time.toFixed(1));
  console.log(
    `${label}: ${seconds} s, ${cpu} s of CPU, peak so far ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`,
  );
  return result;
}

/** Runs a node that is neither a source nor a sink in this process and with nothing cached but the memos in `notes`. */
export async function runNode(
  store: Store,
  type: string,
  inputs: Record<string, Table | readonly Table[]>,
  settings: object = {},
  notes = new Map<string, Json>(),
): Promise<Produced> {
  const runner = await loadRunner(type);
  return withDatabase(store, (session) => {
    const bench = { ...session, signal: new AbortController().signal, log: (): void => {}, progress: (): void => {} };
    const context: Omit<RunContext, "outside" | "subPlans" | "arrivals" | "isolated"> = {
      ...bench,
      id: type,
      inputs: inputs as RunContext["inputs"],
      settings: runner.spec.settings.parse(settings),
      seed: 0,
      review: new ReviewRound([], 0),
      warn: console.warn,
      memo: {
        recall: async <Note extends Json>() => notes.get(type) as Note | undefined,
        leave: async (note) => void notes.set(type, note),
      },
      cachedPart: async () => undefined,
      hasCompany: async () => false,
      async parts(part, calls) {
        const results = [];
        for (const args of calls) results.push(await part.run(args, bench));
        return results;
      },
    };
    return runner.run(context as RunContext) as Promise<Produced>;
  });
}
