import { type FlatNode, followersAmong, type Search, type Wire, withAncestors } from "./flat-node";
import { MOST_NESTED_CANDIDATES } from "./limits";
import { type Catalog, firstPort, type VariedSetting } from "./node";
import type { Problem } from "./problem";
import { settingsSchema } from "./settings-schema";
import { count } from "./words";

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
  const problems: Problem[] = objections.flatMap((message, index) =>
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
  const paths = new Set(members.map(({ path }) => path));
  const shared = [
    ...members.flatMap(({ inputs }) => Object.values(inputs).flat()),
    ...Object.values(ports.inputs).flat(),
    ...ports.outputs.flatMap(({ wires }) => wires),
  ].filter(({ step }) => members.length > 0 && !paths.has(step));
  const given = [...new Map(shared.map((wire): [string, Wire] => [`${wire.step}.${wire.port}`, wire])).values()];

  const bulk = members
    .flatMap(({ node, inputs }) => inputs[firstPort(catalog.get(node.type)?.inputs ?? {}) ?? ""] ?? [])
    .filter(({ step }) => !paths.has(step));

  const own = settings?.success ? (spec?.candidates?.(settings.data) ?? 1) : 1;
  const within = Math.max(1, ...members.map(({ search }) => search?.candidates ?? 1));
  const candidates = own * within;
  if (candidates > MOST_NESTED_CANDIDATES && within <= MOST_NESTED_CANDIDATES) {
    const message = `With the tuners inside it, that makes ${count(candidates, "candidate")}, and at most ${MOST_NESTED_CANDIDATES.toLocaleString("en-US")} can be tried. Vary less.`;
    problems.push({ node: tuner.path, setting: ["vary"], message });
  }

  const editions = members.flatMap(({ node }) => catalog.get(node.type)?.edition ?? []);
  const search = { ...ports, path: tuner.path, given, bulk, candidates, editions, nodes: members.map(bare) };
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
  const followers = followersAmong(nodes);
  const tuners = new Map(nodes.map(({ path, tunedBy }) => [path, tunedBy]));
  const reached = new Set(varied);
  for (const path of reached) {
    for (const follower of followers.get(path) ?? []) reached.add(follower.path);
    reached.add(tuners.get(path) ?? path);
  }
  return nodes.filter(({ path }) => reached.has(path));
}

/** Without what does not bear on the result, such as its place on the canvas. */
function bare({ node: { id, type, identity, pinned }, ...flat }: FlatNode): FlatNode {
  return { ...flat, node: { id, type, identity, pinned } };
}
