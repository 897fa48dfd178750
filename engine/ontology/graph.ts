import type { RuleStep } from "@/core/rules/rule-set";

export const NAMESPACE = "http://barents.dl/";

export const LAYERS = { data: "Data Layer", information: "Information Layer", knowledge: "Knowledge Layer" } as const;

/** As a column's name, it stands for the whole table. */
export const EVERY_COLUMN = "*";

/** The further literals of a source or a result, which choose its connector. */
export type Connector = Readonly<Record<string, string>>;

export interface Source {
  /** What the steps call it. */
  readonly name: string;
  readonly table: string;
  readonly connector: Connector;
}

export interface Result {
  /** Its zone. */
  readonly name: string;
  readonly from: readonly string[];
  readonly connector: Connector;
}

/** What an ontology and a pipeline of rules have in common. No source and step share a name, in any letter case. */
export interface RuleGraph {
  readonly sources: readonly Source[];
  /** Each comes after those that it is over. */
  readonly steps: readonly RuleStep[];
  readonly results: readonly Result[];
}

/** Hands out names that differ in more than letter case. */
export class Names {
  private readonly turns = new Map<string, number>();

  claim(wanted: string): string {
    const turn = (this.turns.get(wanted.toLowerCase()) ?? 0) + 1;
    this.turns.set(wanted.toLowerCase(), turn);
    return turn === 1 ? wanted : this.claim(`${wanted}_${turn}`);
  }
}
