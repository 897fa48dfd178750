import { z } from "zod";
import { messageOf, UserError } from "@/core/errors";
import { defineNode, FAMILIES, type NodeSpec } from "@/core/node";
import { columnOf, withWidget } from "@/core/settings";
import { settingsSchema } from "@/core/settings-schema";
import { literalRows } from "../literal-rows";
import { defineProcedure, PROCEDURES, type Procedure } from "../rules/procedures";
import { defineRunner, type Runner } from "../runner";
import { ident, joined, sql } from "../sql";
import { like } from "../tables";
import { defineConnector } from "./connector";

/** What a plug-in is handed, so that it needs no dependency and shares this program's zod and SQL. */
const KIT = {
  z,
  sql,
  ident,
  joined,
  like,
  literalRows,
  columnOf,
  withWidget,
  UserError,
  defineNode,
  defineRunner,
  defineProcedure,
  defineConnector,
};

export interface LoadedPlugIn {
  readonly name: string;
  /** A digest of its code. */
  readonly edition: string;
  make(kit: typeof KIT): {
    nodes?: readonly Runner[];
    connectors?: readonly Runner[][];
    procedures?: readonly Procedure[];
  };
}

/** By type: the nodes of the plug-ins that this process has installed. */
export const PLUGGED_RUNNERS = new Map<string, Runner>();

const installed = new Map<string, { edition: string; hasProcedures: boolean }>();

/** Makes plug-ins' nodes and procedures known in this process. One that is installed already is passed over. */
export function installPlugIns(plugIns: readonly LoadedPlugIn[]): void {
  for (const { name, edition, make } of plugIns.filter((plugIn) => !installed.has(plugIn.name))) {
    try {
      const { nodes = [], connectors = [], procedures = [] } = make(KIT);
      for (const runner of [...nodes, ...connectors.flat()]) {
        checkSpec(runner.spec);
        PLUGGED_RUNNERS.set(runner.spec.type, { ...runner, spec: { ...runner.spec, plugIn: name, edition } });
      }
      for (const procedure of procedures) {
        if (PROCEDURES.has(procedure.name)) throw new Error(`There is a procedure "${procedure.name}" already.`);
        PROCEDURES.set(procedure.name, procedure);
      }
      installed.set(name, { edition, hasProcedures: procedures.length > 0 });
    } catch (error) {
      throw new UserError(`The plug-in "${name}" cannot be used. ${messageOf(error)}`);
    }
  }
}

function checkSpec(spec: NodeSpec | undefined): void {
  if (!spec) throw new Error("Each of its nodes must come from defineRunner.");
  if (!/^[a-z][a-z\d-]*$/.test(spec.type))
    throw new Error(`The type "${spec.type}" may hold only small letters, digits and -.`);
  if (PLUGGED_RUNNERS.has(spec.type)) throw new Error(`There is a node type "${spec.type}" already.`);
  if (!Object.hasOwn(FAMILIES, spec.family))
    throw new Error(`"${spec.type}" needs a family: ${Object.keys(FAMILIES).join(", ")}.`);
  if (spec.asks || spec.expands || spec.tunes)
    throw new Error(`"${spec.type}" cannot ask questions or hold other nodes.`);
  settingsSchema(spec);
}

/** The digests of the plug-in code that a node's result depends on, if any. */
export function editionFor({ edition, callsProcedures }: NodeSpec): string | undefined {
  const providers = [...installed.values()].filter(({ hasProcedures }) => hasProcedures);
  return callsProcedures && providers.length > 0
    ? providers
        .map((plugIn) => plugIn.edition)
        .sort()
        .join(" ")
    : edition;
}

/** Adds what has been installed to a catalog of the built-in types. */
export function extendCatalog(catalog: Map<string, NodeSpec>): void {
  for (const [type, spec] of catalog) {
    const edition = editionFor(spec);
    if (!spec.plugIn && edition !== spec.edition) catalog.set(type, { ...spec, edition });
  }
  for (const [type, { spec }] of PLUGGED_RUNNERS) {
    const known = catalog.get(type);
    if (known && known !== spec)
      throw new UserError(`The plug-in "${spec.plugIn}" cannot be used. There is a node type "${type}" already.`);
    catalog.set(type, spec);
  }
}
