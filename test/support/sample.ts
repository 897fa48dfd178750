import type { Table } from "@/core/table";
import type { Call, Lab, Row } from "./lab";

/** One of the hardships that the conformance test puts every node through. */
export interface Variation {
  /** What a column is called. */
  name(column: string): string;
  /** The rows, varied, and their columns, which are known even if no row is left. */
  vary(rows: readonly Row[]): { columns: string[]; rows: Row[] };
  /** The rows, varied and stored. */
  table(name: string, rows: readonly Row[], key?: string): Promise<Table>;
}

/** A typical use of a node type. Each type exports one as `sample` from `test/nodes/<family>/<type>.sample.ts`. */
export interface Sample {
  readonly type: string;
  arrange(variation: Variation, lab: Lab): Promise<Call>;
  /** For a sink: what it wrote. */
  observe?(lab: Lab): Promise<unknown[]>;
}
