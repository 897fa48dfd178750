import { isWithin } from "../flat-node";
import type { Graph, PipelineNode } from "../pipeline";

type Tuned = { readonly vary?: unknown; readonly pick?: Readonly<Record<string, unknown>> };

/** A tuner names the nodes that it varies by their paths. These follow when a node is renamed, collapsed or expanded. */
export function withVariedFollowing(tuner: PipelineNode, path: string, body: Graph): PipelineNode {
  const { vary, pick } = (tuner.config ?? {}) as Tuned;
  if (!tuner.body || !Array.isArray(vary)) return tuner;
  const now = pathsByIdentity(body, path);
  const earlier = [...pathsByIdentity(tuner.body, path)];
  // A path can lead on into a composite.
  const followed = (inner: string): string => {
    const [identity = "", from = ""] = earlier.find(([, each]) => isWithin(inner, each)) ?? [];
    return (now.get(identity) ?? from) + inner.slice(from.length);
  };
  const relabelled = (label: string): string => label.replace(/^.+(?=\.)/, followed);
  const config = {
    ...tuner.config,
    vary: vary.map((each) => (typeof each?.node === "string" ? { ...each, node: followed(each.node) } : each)),
    ...(pick && { pick: Object.fromEntries(Object.entries(pick).map(([label, value]) => [relabelled(label), value])) }),
  };
  return { ...tuner, config };
}

/** The paths, from the inside of the node at `outer`, of all in there that hold no others. */
function pathsByIdentity({ nodes }: Graph, outer: string, prefix = ""): Map<string, string> {
  return new Map(
    nodes.flatMap(({ id, identity, body }): [string, string][] =>
      body
        ? [...pathsByIdentity(body, outer, `${prefix}${id}/`)]
        : [[identity ?? `${outer}/${prefix}${id}`, prefix + id]],
    ),
  );
}
