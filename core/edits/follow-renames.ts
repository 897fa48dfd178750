import type { FlatNode } from "../flat-node";
import type { Catalog } from "../node";
import type { Pipeline } from "../pipeline";
import { settingsSchema } from "../settings-schema";
import { changedSettings, followNames } from "./follow-names";
import { levelAt } from "./level";
import { Naming } from "./naming";
import { configure } from "./settings";

/** From old names of tables, in lower case, to new ones. */
type NewNames = ReadonlyMap<string, string>;

export interface Followed {
  readonly pipeline: Pipeline;
  /** The queries that were left as they are, since the old name or the new means something else there too. */
  readonly unfollowed: readonly { readonly node: string; readonly table: string }[];
}

/** Tables are named after the nodes that make them. After an edit that changed ids, settings and queries follow. */
export function followRenames(before: Pipeline, after: Pipeline, catalog: Catalog): Followed {
  const [old, now] = [new Naming(before, catalog), new Naming(after, catalog)];
  const isRenamed = (node: FlatNode): boolean => (old.filed(node) ?? node).node.id !== node.node.id;
  const unfollowed: Followed["unfollowed"][number][] = [];
  let pipeline = after;
  for (const node of now.nodes.some(isRenamed) ? now.nodes : []) {
    const [spec, earlier] = [catalog.get(node.node.type), old.filed(node)];
    if (!spec || !earlier || !levelAt(after, node.path.split("/").slice(0, -1))) continue;
    const tables = changedNames(old.arrivingAt(earlier), now.arrivingAt(node));
    const followed = followNames(settingsSchema(spec), node.config, {
      table: (name) => newName(name, tables),
      source: (name) => newName(name, changedNames(old.madeBefore(earlier), now.madeBefore(node))),
      ambiguous: (table) => void unfollowed.push({ node: node.path, table }),
    });
    const changes = changedSettings(node.config, followed);
    if (Object.keys(changes).length > 0) pipeline = configure(pipeline, node.path, changes, catalog);
  }
  return { pipeline, unfollowed };
}

function changedNames(old: ReadonlyMap<string, string>, now: ReadonlyMap<string, string>): NewNames {
  return new Map(
    [...old].flatMap(([link, name]) => {
      const renamed = now.get(link) ?? name;
      return renamed === name ? [] : [[name.toLowerCase(), renamed] as const];
    }),
  );
}

/** A node's further tables have a word after its id, as in `joined unmatched`. */
function newName(name: string, names: NewNames): string {
  return name.replace(/^\S+/, (id) => names.get(id.toLowerCase()) ?? id);
}
