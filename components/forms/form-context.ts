import { createContext } from "react";
import type { FlatNode } from "@/core/flat-node";
import type { Problem, SettingPath } from "@/core/problem";
import type { SettingSchema } from "@/core/settings-schema";
import type { TableShape } from "@/core/table";
import { catalog } from "@/nodes/specs";
import type { Outline } from "../editor/outline";

/** What the fields of a node's form need to know beyond their own values. */
export interface Surroundings {
  /** The tables on one of the node's ports or, with none named, on all its inputs. Empty while they are unknown. */
  tables(port?: string): readonly TableShape[];
  /** The names of the sources whose rows can reach a port. */
  sources(port: string): readonly string[];
  /** The table that a neighbouring field has picked. */
  readonly table?: string;
  readonly problems: readonly Problem[];
  /** The nodes inside this one, with their paths from there, and the surroundings of one of them. */
  readonly inner: readonly FlatNode[];
  inside(path: string): Surroundings;
}

const NOTHING: Surroundings = { tables: () => [], sources: () => [], problems: [], inner: [], inside: () => NOTHING };

export const FormContext = createContext(NOTHING);

export interface FieldProps<Value = unknown> {
  readonly schema: SettingSchema;
  readonly label: string;
  /** Where the value lies in the node's settings. */
  readonly path: SettingPath;
  readonly required: boolean;
  /** Undefined while the setting is left to its default. */
  readonly value: Value | undefined;
  /** Keystrokes give the path of the field that they are typed in, so that they make one step to undo. */
  onChange(value: Value | undefined, typedIn?: SettingPath): void;
}

/** What ties a control to its label, description and problem. */
export type ControlProps<Value> = FieldProps<Value> & {
  readonly aria: {
    readonly id: string;
    readonly "aria-label": string;
    readonly "aria-invalid": boolean;
    readonly "aria-describedby": string;
  };
};

/** Beside a table's name, only that table's columns are offered. */
export function narrowed(surroundings: Surroundings, table: unknown): Surroundings {
  return typeof table === "string" ? { ...surroundings, table } : surroundings;
}

export function surroundingsOf(outline: Outline, path: string): Surroundings {
  const { nodes, composites, lastShapes, problems } = outline;
  const node = nodes.get(path) ?? composites.find((composite) => composite.path === path);
  const wires = (port?: string): FlatNode["inputs"][string] =>
    port === undefined ? Object.values(node?.inputs ?? {}).flat() : (node?.inputs[port] ?? []);
  const tablesOn = (step: string, port: string): readonly TableShape[] =>
    lastShapes[nodes.get(step)?.node.identity ?? step]?.[port]?.tables ?? [];
  return {
    problems: problems.filter((problem) => problem.node === path),
    get inner() {
      const within = node?.search ? [...nodes.values()].filter((each) => each.path.startsWith(`${path}/`)) : [];
      return within.map((each) => ({ ...each, path: each.path.slice(path.length + 1) }));
    },
    inside: (inner) => surroundingsOf(outline, `${path}/${inner}`),
    tables(port) {
      // A tuner's goal reads the outputs of its body, by their names.
      if (node?.search) {
        return node.search.outputs.flatMap(({ name, wires: ends }) =>
          ends.flatMap((wire) => tablesOn(wire.step, wire.port)).map((table) => ({ ...table, name })),
        );
      }
      // A composite's settings can name the columns of what comes out of it.
      if (port && !nodes.has(path) && catalog.get(node?.node.type ?? "")?.outputs[port]) {
        const level = path.slice(0, path.lastIndexOf("/") + 1);
        return outline.wiresFrom(level, `${node?.node.id}.${port}`).flatMap((wire) => tablesOn(wire.step, wire.port));
      }
      // A source's settings name the columns of what it reads itself.
      if (port && !catalog.get(node?.node.type ?? "")?.inputs[port]) return tablesOn(path, port);
      return wires(port).flatMap((wire) => tablesOn(wire.step, wire.port));
    },
    sources(port) {
      const upstream = new Set(wires(port).map(({ step }) => step));
      for (const step of upstream) {
        // Rows come in by a node's first input. The others bring examples, matches and the like.
        const { inputs = {}, node: feeder } = nodes.get(step) ?? {};
        const [first = ""] = Object.keys(catalog.get(feeder?.type ?? "")?.inputs ?? {});
        for (const wire of inputs[first] ?? []) upstream.add(wire.step);
      }
      return [...upstream].flatMap((step) => {
        const spec = catalog.get(nodes.get(step)?.node.type ?? "");
        return spec?.role === "source"
          ? tablesOn(step, Object.keys(spec.outputs)[0] ?? "").map(({ name }) => name)
          : [];
      });
    },
  };
}
