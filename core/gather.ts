import { UserError } from "./errors";
import { firstPort, type InputPorts, type NodeSpec, type OnPorts } from "./node";
import type { Problem } from "./problem";
import { columnReferences, settingsSchema } from "./settings-schema";
import { columnNames, isOrigin, type TableShape } from "./table";
import { count, quotedList } from "./words";

/** What one output port holds. A collection stays a collection even with a single table in it. */
export type PortValue<T> = { readonly collection: boolean; readonly tables: readonly T[] };

/** A port's value as it reaches an input, with the name that its tables take if theirs clashes. */
export type Arrival<T> = PortValue<T> & { readonly label: string };

type Named = TableShape & { readonly readBy?: string };

export interface Gathered<T> {
  /** Whether the first input, a `table` port, was given a collection. */
  readonly forEachTable: boolean;
  /** The inputs of each call of the node: one call, or one for each table of that collection. */
  readonly calls: readonly OnPorts<InputPorts, T>[];
}

/** Shapes what arrives on a node's input ports into the arguments of its runner. */
export function gatherInputs<T extends Named>(
  spec: NodeSpec,
  arrivals: Readonly<Record<string, readonly Arrival<T>[]>>,
): Gathered<T> {
  const first = firstPort(spec.inputs) ?? "";
  const forEachTable = spec.inputs[first]?.kind === "table" && arrivals[first]?.[0]?.collection === true;
  const inputs: Record<string, T | readonly T[] | undefined> = {};
  for (const [name, port] of Object.entries(spec.inputs)) {
    const tables = port.separate ? [] : withDistinctNames(arrivals[name] ?? []);
    if (port.kind === "table" && arrivals[name]?.length && tables.length !== 1 && !(forEachTable && name === first)) {
      throw new UserError(`The input "${name}" takes one table, but was given ${count(tables.length, "table")}.`);
    }
    inputs[name] = port.kind === "tables" ? tables : tables[0];
  }
  const calls = forEachTable
    ? (arrivals[first]?.[0]?.tables.map((table) => ({ ...inputs, [first]: table })) ?? [])
    : [inputs];
  return { forEachTable, calls: calls as OnPorts<InputPorts, T>[] };
}

/** Names are compared as SQL compares them, without regard to case. */
function withDistinctNames<T extends Named>(arrivals: readonly Arrival<T>[]): T[] {
  const namesakes = new Map<string, T[]>();
  for (const table of arrivals.flatMap((arrival) => arrival.tables)) {
    const name = table.name.toLowerCase();
    namesakes.set(name, [...(namesakes.get(name) ?? []), table]);
  }
  return arrivals.flatMap(({ tables, label, collection }) =>
    tables.map((table) => {
      const clashing = namesakes.get(table.name.toLowerCase()) ?? [];
      const readers = [...new Set(clashing.flatMap(({ readBy }) => readBy ?? []))];
      if (readers.length > 1) {
        throw new UserError(
          `Two sources are named "${table.name}", read by ${quotedList(readers)}. Give one another name.`,
        );
      }
      return clashing.length > 1 ? { ...table, name: collection ? `${label}_${table.name}` : label } : table;
    }),
  );
}

/** What is wrong with a node's settings, given the columns of its inputs. */
export function columnProblems(spec: NodeSpec, inputs: OnPorts<InputPorts, TableShape>, settings: unknown): Problem[] {
  const missing = [...columnReferences(settingsSchema(spec), settings)].flatMap(({ setting, port, column }) => {
    const tables = [inputs[port] ?? []].flat();
    const available = [...new Set(tables.flatMap(columnNames))];
    if (tables.length === 0 || isOrigin(column) || available.includes(column)) return [];
    const message = `There is no column "${column}" in ${quotedList(tables.map((table) => table.name))}.`;
    return [{ setting, message, missingColumn: { name: column, available } }];
  });
  return missing.length > 0 ? missing : [...(spec.columns?.(inputs, settings).problems ?? [])];
}
