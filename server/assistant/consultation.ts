import { existsSync } from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import { numberedPath } from "@/core/file-names";
import { feeders } from "@/core/flat-node";
import type { Plan, Step } from "@/core/plan";
import type { Table } from "@/core/table";
import { TABLE_PLACEHOLDER } from "@/nodes/write/write-file/spec";
import type { Studio } from "../studio";
import type { Past } from "./history";
import type { Portrait } from "./portrait";
import type { Feed } from "./suggestion";

/** What the assistant goes by. */
export interface Consultation {
  readonly studio: Studio;
  readonly signal?: AbortSignal;
  readonly plan: Plan;
  /** The step that was asked about. */
  readonly step: Step;
  /** Its output, then those of the other sources that nothing uses yet, if it is such a source itself. */
  readonly feeds: readonly [Feed, ...Feed[]];
  readonly history: readonly Past[];
  portrait(table: Table): Promise<Portrait>;
}

/** The steps that an output leads to, however far on. */
export function stepsAfter({ steps }: Plan, { step: id, port }: Pick<Feed, "step" | "port">): Step[] {
  const reached = new Set<string>();
  return steps.filter((step) => {
    const wires = Object.values(step.inputs).flat();
    return (
      wires.some((wire) => reached.has(wire.step) || (wire.step === id && wire.port === port)) && reached.add(step.id)
    );
  });
}

/** A step, and all that lead to it. */
export function stepsUpTo({ steps }: Plan, last: Step): Step[] {
  const wanted = new Set([last.id]);
  for (const step of steps.toReversed()) if (wanted.has(step.id)) for (const id of feeders(step)) wanted.add(id);
  return steps.filter(({ id }) => wanted.has(id));
}

/** Gives places in the studio's folder that are like the wanted ones, but that no file has and no pipeline writes. */
export function freePaths({ studio, plan, history }: Consultation): (wanted: string) => string {
  const steps = [plan, ...history.map((past) => past.plan)].flatMap((each) => each.steps);
  const taken = new Set(
    steps.flatMap(({ spec, config }) => (spec.role === "sink" ? posix.normalize(String(config.path)) : [])),
  );
  return (wanted) => {
    const isInside = !isAbsolute(wanted) && !wanted.split(/[\\/]/).includes("..");
    const first = posix.normalize(isInside ? wanted : posix.basename(wanted));
    const isFree = (path: string): boolean =>
      !taken.has(path) && (path.includes(TABLE_PLACEHOLDER) || !existsSync(join(studio.config.folder, path)));
    let path = first;
    for (let turn = 2; !isFree(path); turn++) path = numberedPath(first, turn);
    taken.add(path);
    return path;
  };
}
