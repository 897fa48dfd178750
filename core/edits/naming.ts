import { type FlatNode, identityOf, type Wire, withAncestors } from "../flat-node";
import { flatten } from "../flatten";
import { type Catalog, firstPort, type NodeSpec } from "../node";
import type { Pipeline } from "../pipeline";

/** What a pipeline's tables are called, as far as that follows from its nodes' ids. */
export class Naming {
  readonly nodes: readonly FlatNode[];
  private readonly byPath: ReadonlyMap<string, FlatNode>;
  private readonly byIdentity: ReadonlyMap<string, FlatNode>;

  constructor(
    pipeline: Pipeline,
    private readonly catalog: Catalog,
  ) {
    const { nodes, composites } = flatten(pipeline, catalog);
    this.nodes = [...nodes, ...composites];
    this.byPath = new Map(this.nodes.map((node) => [node.path, node]));
    this.byIdentity = new Map(this.nodes.map((node) => [identityOf(node), node]));
  }

  /** The node here that is filed under the same identity. */
  filed(node: FlatNode): FlatNode | undefined {
    return this.byIdentity.get(identityOf(node));
  }

  /** By identity, the nodes before this one that make rows, and so give those their id as `_source`. */
  madeBefore({ inputs }: FlatNode): Map<string, string> {
    const feeding = new Set(Object.values(inputs).flatMap((wires) => wires.map(({ step }) => step)));
    const makers = withAncestors(this.nodes, (path) => feeding.has(path)).filter((node) =>
      this.isMade({ step: node.path, port: firstPort(this.specOf(node.path)?.outputs ?? {}) ?? "" }),
    );
    return new Map(makers.map((maker) => [identityOf(maker), maker.node.id]));
  }

  /** By link. Two branches of one table that meet are named after the nodes that they come from, as `gatherInputs` does. */
  arrivingAt({ inputs }: FlatNode): Map<string, string> {
    const names = new Map<string, string>();
    for (const wires of Object.values(inputs)) {
      const roots = wires.map((wire) => this.rootOf(wire));
      for (const [index, { step, port }] of wires.entries()) {
        const [feeder, root] = [this.byPath.get(step), roots[index]];
        const maker = root && this.byPath.get(root.step);
        if (!feeder || !maker) continue;
        const link = `${identityOf(feeder)}.${port}`;
        const isFirst = firstPort(this.specOf(step)?.outputs ?? {}) === port;
        if (roots.filter((other) => other.step === root.step && other.port === root.port).length > 1)
          names.set(link, isFirst ? feeder.node.id : `${feeder.node.id}_${port}`);
        else if (this.isMade(root)) names.set(link, maker.node.id);
      }
    }
    return names;
  }

  private specOf(path: string): NodeSpec | undefined {
    return this.catalog.get(this.byPath.get(path)?.node.type ?? "");
  }

  /** Whether an output is a new table, rather than one that is passed on or read under its own name. */
  private isMade({ step, port }: Wire): boolean {
    const spec = this.specOf(step);
    if (!spec?.role) return spec?.outputs[port]?.kind === "table" && !spec.outputs[port].preserves;
    const settings = spec.isUnnamed && spec.settings.safeParse(this.byPath.get(step)?.config).data;
    return settings !== undefined && spec.isUnnamed?.(settings) === true;
  }

  /** The output that gave a table its name. */
  private rootOf(wire: Wire): Wire {
    const trail = new Map([[wire.step, wire]]);
    let root = wire;
    for (root of trail.values()) {
      const from = this.byPath.get(root.step);
      const preserved = this.specOf(root.step)?.outputs[root.port]?.preserves;
      const [parent] = (preserved && from?.inputs[preserved]) || [];
      if (parent && !trail.has(parent.step)) trail.set(parent.step, parent);
    }
    return root;
  }
}
