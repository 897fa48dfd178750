import { type FlatNode, feeders, type Search, type Wire, withAncestors } from "./flat-node";
import { type Catalog, firstPort, type VariedSetting } from "./node";
import type { Problem } from "./problem";
import { settingsSchema } from "./settings-schema";

/** The input of a tuning step, on which arrives all that its candidates share. */
export const GIVEN_PORT = "given";

/**
 * Turns a tuned subnetwork into steps. A tuning step comes after whatever does not depend on the varied settings, and
 * before the varied nodes, which then run as ordinary steps with the settings that it chose. So shared work is done
 * once, and the winner can ask questions and keep its ids like any other node.
 */
export function withTuningStep(
  tuner: Omit<FlatNode, "inputs">,
  inner: readonly FlatNode[],
  ports: Pick<Search, "inputs" | "outputs">,
  catalog: Catalog,
): { nodes: FlatNode[]; problems: Problem[] } {
  const spec = catalog.get(tuner.node.type);
  const settings = spec?.settings.safeParse(tuner.config);
  const varied = settings?.success ? (spec?.tunes?.(settings.data) ?? []) : [];
  const pathOf = ({ node }: VariedSetting): string => `${tuner.path}/${node}`;

  const ends = new Set(ports.outputs.flatMap(({ wires }) => wires.map(({ step }) => step)));
  const useful = withAncestors(inner, (path) => ends.has(path));
  const objections = varied.map((each) => {
    const node = inner.find(({ path }) => path === pathOf(each));
    return objectionTo(each, node, useful, catalog);
  });
  const problems = objections.flatMap((message, index) =>
    message ? { node: tuner.path, setting: ["vary", index], message } : [],
  );
  const variedIn = (path: string): VariedSetting[] =>
    varied.filter((each, index) => pathOf(each) === path && !objections[index]);

  // A setting that must have a value needs none of its own while it is varied.
  const completed = (node: FlatNode): FlatNode => {
    const firsts = variedIn(node.path).map(({ setting, first }) => [setting, first]);
    return { ...node, config: { ...Object.fromEntries(firsts), ...node.config } };
  };
  const members = affected(useful, new Set(varied.map(pathOf))).map(completed);
  const shared = [
    ...members.flatMap(({ inputs }) => Object.values(inputs).flat()),
    ...Object.values(ports.inputs).flat(),
    ...ports.outputs.flatMap(({ wires }) => wires),
  ].filter(({ step }) => members.length > 0 && !members.some(({ path }) => path === step));
  const given = [...new Map(shared.map((wire): [string, Wire] => [`${wire.step}.${wire.port}`, wire])).values()];

  const bulk = members
    .flatMap(({ node, inputs }) => inputs[firstPort(catalog.get(node.type)?.inputs ?? {}) ?? ""] ?? [])
    .filter((wire) => shared.includes(wire));

  const editions = members.flatMap(({ node }) => catalog.get(node.type)?.edition ?? []);
  const search = { ...ports, path: tuner.path, given, bulk, editions, nodes: members.map(bare) };
  const tuned = inner.map((node) =>
    variedIn(node.path).length > 0 ? { ...completed(node), tunedBy: node.tunedBy ?? tuner.path } : node,
  );
  return { nodes: [{ ...tuner, inputs: { [GIVEN_PORT]: given }, search }, ...tuned], problems };
}

function objectionTo(
  { node: id, setting }: VariedSetting,
  node: FlatNode | undefined,
  useful: readonly FlatNode[],
  catalog: Catalog,
): string | undefined {
  const spec = node && catalog.get(node.node.type);
  if (!node || !spec) return `There is no node "${id}" inside, or it is bypassed.`;
  if (!Object.hasOwn(settingsSchema(spec).properties ?? {}, setting)) return `"${id}" has no setting "${setting}".`;
  if (spec.role || spec.tunes) return `The settings of "${id}" cannot be varied: it reads, writes or tunes.`;
  if (node.tunedBy) return `"${id}" is tuned already, by "${node.tunedBy}".`;
  if (node.node.pinned) return `"${id}" is pinned to one result. Unpin it.`;
  return useful.includes(node) ? undefined : `"${id}" feeds none of the outputs, so varying it would change nothing.`;
}

/** The varied nodes and what follows them. A node that is tuned by another step brings that step along. */
function affected(nodes: readonly FlatNode[], varied: ReadonlySet<string>): FlatNode[] {
  const reached = new Set(varied);
  for (let size = 0; size < reached.size; ) {
    size = reached.size;
    for (const node of nodes) {
      if (feeders(node).some((id) => reached.has(id))) reached.add(node.path);
      if (node.tunedBy && reached.has(node.path)) reached.add(node.tunedBy);
    }
  }
  return nodes.filter(({ path }) => reached.has(path));
}

/** Without what does not bear on the result, such as its place on the canvas. */
function bare({ node: { id, type, identity, pinned }, ...flat }: FlatNode): FlatNode {
  return { ...flat, node: { id, type, identity, pinned } };
}
