import { changedSettings, followNames, type Renaming } from "@/core/edits/follow-names";
import { editAt, levelAt } from "@/core/edits/level";
import { setBypass } from "@/core/edits/nodes";
import { configure } from "@/core/edits/settings";
import type { FlatNode, Wire } from "@/core/flat-node";
import { flatten } from "@/core/flatten";
import type { Catalog } from "@/core/node";
import type { Pipeline } from "@/core/pipeline";
import { settingsSchema } from "@/core/settings-schema";
import type { Table } from "@/core/table";
import { quotedList } from "@/core/words";

/** A table that a past pipeline's source read, and the new one that takes its place. */
export interface TableMatch {
  readonly source: string;
  /** Whether that source gave a collection. */
  readonly collection: boolean;
  readonly before: Table;
  /** The place, among the feeds, of the one that gives the new table. */
  readonly feed: number;
  readonly now: Table;
  /** From old columns to new. */
  readonly counterparts: ReadonlyMap<string, string>;
}

type Remark = { readonly node: string; readonly text: string };

export interface Renamed {
  readonly pipeline: Pipeline;
  readonly changes: readonly Remark[];
  readonly cautions: readonly Remark[];
}

/** A pipeline whose settings name the new tables and their columns, and which writes over none of its old results. */
export function renameFor(
  original: Pipeline,
  catalog: Catalog,
  matches: readonly TableMatch[],
  freePath: (wanted: string) => string,
): Renamed {
  const { nodes, composites } = flatten(original, catalog);
  const reaching = lineage(nodes, catalog, matches);
  const [changes, cautions]: [Remark[], Remark[]] = [[], []];
  let pipeline = original;
  for (const { path: node, node: written, config, inputs } of [...nodes, ...composites]) {
    const spec = catalog.get(written.type);
    const scope = node.split("/").slice(0, -1);
    if (!spec || spec.role === "source" || !levelAt(original, scope)) continue;
    const change = (text: string): void => void changes.push({ node, text });
    const caution = (text: string): void => void cautions.push({ node, text });
    let isRedirected = false;
    const renaming: Renaming = {
      column(name, { port, table }) {
        const tables = reaching(port === undefined ? Object.values(inputs).flat() : (inputs[port] ?? []));
        const [first, ...others] = newNames(
          name,
          tables.filter(({ before }) => (table ?? before.name) === before.name),
        ) ?? [name];
        if (first === undefined) caution(`"${node}" uses "${name}", which has no counterpart. Choose a column there.`);
        else if (others.length > 0)
          caution(`"${node}" used "${name}", which is now ${quotedList([first, ...others])}. It takes the first.`);
        else if (first.toLowerCase() === name.toLowerCase() && port === undefined) return name;
        else if (first !== name) change(`The column "${name}" is now "${first}".`);
        return first ?? name;
      },
      table: (name) => matches.find(({ before }) => before.name.toLowerCase() === name.toLowerCase())?.now.name ?? name,
      destination(path) {
        const free = freePath(renamedPath(path, matches));
        isRedirected = true;
        change(`It writes "${free}" in place of "${path}".`);
        return free;
      },
      rewrote: () => caution(`Names in the SQL of "${node}" were replaced. Read it over.`),
    };
    const followed = followNames(settingsSchema(spec), config, renaming);
    pipeline = configure(pipeline, node, changedSettings(config, followed), catalog);
    if (spec.role === "sink" && !isRedirected) {
      pipeline = editAt(pipeline, scope, catalog, (site) => setBypass(site, [written.id], true));
      caution(`"${node}" is bypassed, since it would write where the other project does. Give it another place.`);
    }
  }
  return { pipeline, changes, cautions };
}

/** What a column is called in the new tables. Nothing if no old table had it, since some node must then have made it. */
function newNames(name: string, matches: readonly TableMatch[]): string[] | undefined {
  const had = matches.flatMap(({ before, counterparts }) =>
    before.columns
      .filter((column) => column.name.toLowerCase() === name.toLowerCase())
      .map((column) => counterparts.get(column.name)),
  );
  return had.length > 0 ? [...new Set(had.filter((found) => found !== undefined))] : undefined;
}

function renamedPath(path: string, matches: readonly TableMatch[]): string {
  const start = path.lastIndexOf("/") + 1;
  const match = matches.find(({ before }) => path.includes(before.name, start) && before.name.length > 2);
  if (!match) return path;
  return (
    path.slice(0, start) + path.slice(start).replace(match.before.name, () => match.now.name.replace(/[\\/]/g, "-"))
  );
}

/** Gives the old tables whose columns can be on some wires. A node that maps to a target gives the target's columns. */
function lineage(
  nodes: readonly FlatNode[],
  catalog: Catalog,
  matches: readonly TableMatch[],
): (wires: readonly Wire[]) => TableMatch[] {
  const byPath = new Map(nodes.map((node) => [node.path, node]));
  return (wires) => {
    const reached = new Map(wires.map((wire) => [`${wire.step}.${wire.port}`, wire]));
    for (const { step, port } of reached.values()) {
      const { node, inputs = {} } = byPath.get(step) ?? {};
      const preserved = catalog.get(node?.type ?? "")?.outputs[port]?.preserves;
      const from =
        (preserved && inputs[preserved]) || (inputs.target?.length ? inputs.target : Object.values(inputs).flat());
      for (const wire of from) reached.set(`${wire.step}.${wire.port}`, wire);
    }
    return matches.filter(({ source }) => [...reached.values()].some(({ step }) => step === source));
  };
}
