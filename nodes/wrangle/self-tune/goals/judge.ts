import { UserError } from "@/core/errors";
import type { Decision } from "@/core/question";
import type { RecordId, Table } from "@/core/table";
import { quotedList } from "@/core/words";
import type { Workbench } from "@/engine/runner";
import type { Score } from "../report";

/** The tables on the tuned subnetwork's ports, for one candidate. */
export interface Ports {
  readonly inputs: ReadonlyMap<string, readonly Table[]>;
  readonly outputs: ReadonlyMap<string, readonly Table[]>;
}

/** A goal, made ready to score candidates. */
export interface Judge {
  readonly description: string;
  readonly prefer: "highest" | "lowest";
  /** The decisions that it scores by, which no candidate may see. */
  readonly heldOut: readonly Decision[];
  /** The records that those are about, which every sample must hold. */
  readonly records: readonly RecordId[];
  /** Set when there is nothing to score by yet: says what is missing. */
  readonly lacking?: string;
  /** The database is the call's own, so it may be confined. */
  score(bench: Workbench, ports: Ports): Promise<Score & { readonly volatile: boolean }>;
}

/** The tables of the output that a goal names, or else of the first. */
export function scoredTables({ outputs }: Ports, name = [...outputs.keys()][0] ?? ""): readonly Table[] {
  const tables = outputs.get(name);
  if (!tables)
    throw new UserError(`The goal names the output "${name}", but there is only ${quotedList([...outputs.keys()])}.`);
  return tables;
}

/** Every second one of these answers, taken from each class in turn, so that both halves hold some of each. */
export function holdOut(answered: readonly Decision[], classOf: (decision: Decision) => boolean): Decision[] {
  const distinct = [...new Map(answered.map((decision) => [decision.question, decision])).values()];
  return [true, false].flatMap((wanted) =>
    distinct
      .filter((decision) => classOf(decision) === wanted)
      .sort((a, b) => (a.question < b.question ? -1 : 1))
      .filter((_, index) => index % 2 === 0),
  );
}
