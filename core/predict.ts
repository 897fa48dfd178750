import { UserError } from "./errors";
import { wireLabel } from "./freshness";
import { type Arrival, columnProblems, gatherInputs, type PortValue } from "./gather";
import type { InputPorts, OnPorts } from "./node";
import type { Plan, Step } from "./plan";
import type { Problem } from "./problem";
import type { TableShape } from "./table";

/** By output port. A port is missing while its columns cannot be known. */
export type Shapes = Readonly<Record<string, PortValue<TableShape>>>;

/** The shapes of a step's last result, and whether that result is still fresh. */
export type SeenShapes = { readonly shapes: Shapes; readonly fresh: boolean };

/**
 * The columns on every port before a run, and the problems that they reveal. A fresh result is the truth. Otherwise
 * the node's declaration says what it can, and a stale result is a guess: good for a picker, but no ground for a problem.
 */
export function predictShapes(
  plan: Plan,
  seen: ReadonlyMap<string, SeenShapes>,
): { shapes: Map<string, Shapes>; problems: Problem[] } {
  const certain = new Map<string, Shapes>();
  const shapes = new Map<string, Shapes>();
  const problems: Problem[] = [];
  for (const step of plan.steps) {
    const last = seen.get(step.id);
    const declared = last?.fresh ? { shapes: last.shapes, problems: [] } : declare(step, plan, certain);
    certain.set(step.id, declared.shapes);
    problems.push(...declared.problems.map((problem) => ({ ...problem, node: step.id })));
    shapes.set(step.id, { ...last?.shapes, ...(last?.fresh ? {} : declare(step, plan, shapes).shapes) });
  }
  return { shapes, problems };
}

function declare(step: Step, plan: Plan, known: ReadonlyMap<string, Shapes>): { shapes: Shapes; problems: Problem[] } {
  const arrivals: Record<string, Arrival<TableShape>[]> = {};
  for (const [name, wires] of Object.entries(step.inputs)) {
    const arrived = wires.flatMap(({ step: id, port }) => {
      const value = known.get(id)?.[port];
      return value ? { ...value, label: wireLabel(plan, id, port) } : [];
    });
    if (arrived.length < wires.length) return { shapes: {}, problems: [] };
    arrivals[name] = arrived;
  }
  try {
    const { forEachTable, calls } = gatherInputs(step.spec, arrivals);
    const problems = calls.flatMap((inputs) => columnProblems(step.spec, inputs, step.settings));
    return { shapes: problems.length > 0 ? {} : outputShapes(step, calls, forEachTable), problems };
  } catch (error) {
    if (error instanceof UserError) return { shapes: {}, problems: [{ message: error.message }] };
    throw error;
  }
}

function outputShapes(step: Step, calls: readonly OnPorts<InputPorts, TableShape>[], forEachTable: boolean): Shapes {
  const predictions = calls.map((inputs) => ({ inputs, outputs: step.spec.columns?.(inputs, step.settings).outputs }));
  const shapes: Record<string, PortValue<TableShape>> = {};
  for (const [name, { preserves }] of Object.entries(step.spec.outputs)) {
    const tables = predictions.flatMap(({ inputs, outputs }) => {
      const [parent] = [
        (preserves ? inputs[preserves] : forEachTable ? Object.values(inputs)[0] : undefined) ?? [],
      ].flat();
      const columns = outputs?.[name];
      return columns ? { ...(preserves && parent), name: parent?.name ?? step.name, columns } : [];
    });
    if (tables.length === calls.length) shapes[name] = { collection: forEachTable, tables };
  }
  return shapes;
}
