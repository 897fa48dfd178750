import type { FlatNode } from "@/core/flat-node";
import type { Digest } from "@/core/json";
import type { OutputSummary } from "@/core/result";
import type { TableAddress } from "@/server/results/find";
import type { StepView } from "@/server/routers/canvas";

/** An output port of some result. */
export interface Outlet extends Pick<OutputSummary, "rows" | "tables"> {
  readonly label: string;
  readonly result: Digest;
  readonly port: string;
  /** That of the node that made the result. */
  readonly identity: string;
}

export function outletsOf(
  identity: string,
  { digest, outputs }: { digest: Digest; outputs: Readonly<Record<string, OutputSummary>> },
): Outlet[] {
  return Object.entries(outputs).map(([port, { rows, tables }]) => ({
    label: port,
    result: digest,
    port,
    identity,
    rows,
    tables,
  }));
}

/** The outputs that feed a node. A sink has none of its own, so it shows these. */
export function inletsOf({ inputs }: FlatNode, steps: Readonly<Record<string, StepView>>): Outlet[] {
  return Object.values(inputs)
    .flat()
    .flatMap(({ step, port }) => {
      const feeder = steps[step];
      const outlets = feeder?.result ? outletsOf(feeder.identity, feeder.result) : [];
      return outlets
        .filter((outlet) => outlet.port === port)
        .map((outlet) => ({ ...outlet, label: `${step}.${port}` }));
    });
}

/** By port, the first table that feeds a node; undefined while one of its inputs has no result. */
export function inputTables(
  { inputs }: FlatNode,
  steps: Readonly<Record<string, StepView>>,
): Record<string, TableAddress> | undefined {
  const tables: Record<string, TableAddress> = {};
  for (const [name, [wire]] of Object.entries(inputs)) {
    if (!wire) continue;
    const result = steps[wire.step]?.result;
    if (!result) return undefined;
    tables[name] = { result: result.digest, port: wire.port };
  }
  return tables;
}
