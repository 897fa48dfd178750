import type { RuleStep } from "@/core/rules/rule-set";
import type { Result, RuleGraph } from "./graph";

const STEPS_A_BATCH = 2500;

export interface Batch {
  readonly steps: RuleStep[];
  readonly results: Result[];
}

/** Cuts a graph into batches that share only sources. Steps that are linked stay together, however many they are. */
export function inBatches({ steps, results }: RuleGraph): Batch[] {
  const neighbours = new Map(steps.map(({ name }): [string, string[]] => [name, []]));
  for (const linked of [...steps.map(({ name, from }) => [name, ...from]), ...results.map(({ from }) => from)]) {
    const [first = "", ...others] = linked.filter((name) => neighbours.has(name));
    for (const other of others) {
      neighbours.get(first)?.push(other);
      neighbours.get(other)?.push(first);
    }
  }

  const batches: Batch[] = [{ steps: [], results: [] }];
  const batchOf = new Map<string, Batch | undefined>();
  let size = 0;
  for (const step of steps) {
    if (!batchOf.has(step.name)) {
      const linked = new Set([step.name]);
      for (const name of linked) for (const other of neighbours.get(name) ?? []) linked.add(other);
      if (size > 0 && size + linked.size > STEPS_A_BATCH) {
        batches.push({ steps: [], results: [] });
        size = 0;
      }
      size += linked.size;
      for (const name of linked) batchOf.set(name, batches.at(-1));
    }
    batchOf.get(step.name)?.steps.push(step);
  }
  for (const result of results)
    (result.from.map((name) => batchOf.get(name)).find(Boolean) ?? batches[0])?.results.push(result);
  return batches;
}
