import { chainBlocks } from "../blocking/chains";
import { searchNeighbours } from "../blocking/neighbours";
import { measureDrift } from "../compare/drift";
import { sampleAgreeing } from "../matchers/agreeing";
import { scoreChunk } from "../matchers/assemble";
import { compareChunk, describeChunk } from "../pairs/chunks";
import { earlierNumbers, fingerprintRecords } from "../pairs/earlier";
import { encodeColumn } from "../records/encode";

/** The work that can go to another thread. Each takes plain data and shared arrays, and the files that it is told of. */
export const TASKS = {
  encodeColumn,
  chainBlocks,
  searchNeighbours,
  fingerprintRecords,
  earlierNumbers,
  measureDrift,
  compareChunk,
  sampleAgreeing,
  describeChunk,
  scoreChunk,
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;

export interface Crew {
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>>;
  /** Says that there is enough to do for it to be worth starting threads, and warming them up. */
  muster(): void;
}

export function perform<Name extends TaskName>(name: Name, input: TaskInput<Name>): TaskOutput<Name> {
  return (TASKS[name] as (input: TaskInput<Name>) => TaskOutput<Name>)(input);
}

/** Does every task on the calling thread. */
export const alone: Crew = { run: async (name, input) => perform(name, input), muster: () => {} };
