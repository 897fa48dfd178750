import { chainBlocks } from "../blocking/chains";
import { collectPairs } from "../blocking/collect";
import { searchNeighbours } from "../blocking/neighbours";
import { compareSpan } from "../compare/comparer";
import { sampleAgreeing } from "../matchers/agreeing";
import { scoreSpan } from "../matchers/assemble";
import { encodeColumn } from "../records/encode";
import { describeSpan } from "../text/features";

/** The work that can go to another thread. Each takes plain data and shared arrays, and depends on nothing else. */
export const TASKS = {
  encodeColumn,
  chainBlocks,
  searchNeighbours,
  collectPairs,
  compareSpan,
  sampleAgreeing,
  describeSpan,
  scoreSpan,
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;

export interface Crew {
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>>;
}

export function perform<Name extends TaskName>(name: Name, input: TaskInput<Name>): TaskOutput<Name> {
  return (TASKS[name] as (input: TaskInput<Name>) => TaskOutput<Name>)(input);
}

/** Does every task on the calling thread. */
export const alone: Crew = { run: async (name, input) => perform(name, input) };
