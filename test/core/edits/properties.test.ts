import fc from "fast-check";
import { expect, test } from "vitest";
import { copy, paste } from "@/core/edits/clipboard";
import { record, redo, startHistory, undo } from "@/core/edits/history";
import { changeExposed, changePort, expose } from "@/core/edits/interface";
import { editAt, keysOf, type Level, type Scope, type Site } from "@/core/edits/level";
import { connect, connectionKey, connectionsOf, disconnect, INLET, NEW_PORT, OUTLET } from "@/core/edits/links";
import { addNode, addNote, insertInto, move, pin, remove, rename, setBypass, swap } from "@/core/edits/nodes";
import { configure, settingsOf } from "@/core/edits/settings";
import { collapse, expand } from "@/core/edits/subnetworks";
import { UserError } from "@/core/errors";
import { flatten, portsOf } from "@/core/flatten";
import { parsePipeline } from "@/core/parse-pipeline";
import type { Pipeline } from "@/core/pipeline";
import { planPipeline } from "@/core/plan";
import { catalog } from "@/nodes/specs";

const START: Pipeline = {
  version: 1,
  name: "Test",
  nodes: [
    { id: "a", type: "read-file", config: { path: "a.csv" } },
    { id: "b", type: "sample", inputs: { table: "a" }, config: { size: 5 } },
    { id: "c", type: "distinct", inputs: { table: "b.rest" } },
    { id: "d", type: "union", inputs: { tables: ["b", "c"] } },
    { id: "e", type: "write-file", inputs: { table: "d" }, config: { path: "e.csv" } },
  ],
};
const TYPES = ["sample", "distinct", "union", "join", "read-file", "sql"];
const NAMES = ["a", "b", "c", "sample", "subnetwork", "table", "é 1"];

class NothingToPick extends Error {}

/** Makes an edit's choices from a list of random numbers, so that any list is a valid edit of any document. */
function chooser(numbers: number[]) {
  let next = 0;
  const number = () => numbers[next++ % numbers.length];
  const one = <T>(items: readonly T[]) => {
    if (items.length === 0) throw new NothingToPick();
    return items[number() % items.length];
  };
  return { number, one, some: <T>(items: readonly T[]) => items.filter(() => number() % 2 === 0) };
}

type Gesture = (site: Site, choose: ReturnType<typeof chooser>) => Level;

const ends = ({ nodes, inputs }: Level, side: "inputs" | "outputs") => [
  ...nodes.flatMap((node) => portsOf(node, catalog)?.[side].map((port) => ({ node: node.id, port })) ?? []),
  ...(inputs ? [{ node: side === "outputs" ? INLET : OUTLET, port: NEW_PORT }] : []),
];
const subnetworks = ({ nodes }: Level) => nodes.flatMap(({ id, body }) => (body ? { id, ...body } : []));

/** These change how a pipeline is written, and not what it does. */
const REFACTORINGS: Record<string, Gesture> = {
  rename: (site, { one }) => rename(site, one(site.level.nodes).id, one(NAMES)),
  collapse: (site, { some }) => collapse(site, some(keysOf(site.level))),
  expand: (site, { one }) => expand(site, one(subnetworks(site.level)).id),
  move: (site, { some, number }) =>
    move(site, new Map(some(keysOf(site.level)).map((key) => [key, { x: number(), y: number() }]))),
  note: (site, { number }) => addNote(site, { text: "Note", position: { x: number(), y: 0 } }),
  renamePort(site, { one }) {
    const { id, inputs, outputs } = one(subnetworks(site.level));
    const side = one(["inputs", "outputs"] as const);
    return changePort(site, id, side, one(side === "inputs" ? inputs : outputs.map(({ name }) => name)), one(NAMES));
  },
  expose(site, { one }) {
    const { id, nodes, exposed = [] } = one(subnetworks(site.level));
    const inner = one(nodes);
    const hidden = settingsOf(inner, inner.id, catalog).filter(
      ({ name }) => !exposed.some((each) => each.node === inner.id && each.setting === name),
    );
    return expose(site, id, inner.id, one(hidden).name);
  },
  renameExposed(site, { one }) {
    const { id, exposed = [] } = one(subnetworks(site.level));
    return changeExposed(site, id, one(exposed).name, one(NAMES));
  },
};

const GESTURES: Record<string, Gesture> = {
  ...REFACTORINGS,
  add: (site, { one }) =>
    addNode(site, { id: one(NAMES), type: one(TYPES) }, { from: one(ends(site.level, "outputs")) }),
  connect: (site, { one }) =>
    connect(site, { from: one(ends(site.level, "outputs")), to: one(ends(site.level, "inputs")) }),
  disconnect: (site, { some }) => disconnect(site, some(connectionsOf(site)).map(connectionKey)),
  remove: (site, { one }) => remove(site, [one(keysOf(site.level))]),
  swap: (site, { one }) => swap(site, one(site.level.nodes).id, one([...catalog.values()])),
  paste: (site, { some }) => paste(site, copy(site, some(keysOf(site.level))), { x: 0, y: 0 }),
  bypass: (site, { one }) => setBypass(site, [one(site.level.nodes).id], one([true, false])),
  pin: (site, { one }) => pin(site, one(site.level.nodes).id, "0".repeat(64)),
  insert(site, { one }) {
    const level = addNode(site, { id: "sample", type: "sample" });
    return insertInto({ ...site, level }, level.nodes[level.nodes.length - 1].id, one(connectionsOf(site)));
  },
  hide(site, { one }) {
    const { id, exposed = [] } = one(subnetworks(site.level));
    return changeExposed(site, id, one(exposed).name);
  },
  removePort(site, { one }) {
    const { id, outputs } = one(subnetworks(site.level));
    return changePort(site, id, "outputs", one(outputs).name);
  },
};

function scopesOf({ nodes }: Level): Scope[] {
  return [[], ...nodes.flatMap(({ id, body }) => (body ? scopesOf(body).map((scope) => [id, ...scope]) : []))];
}

function frozen<T>(value: T): T {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** The document after a gesture, or the same one if the gesture is refused. */
function perform(pipeline: Pipeline, [name, numbers]: [string, number[]]): Pipeline {
  const choose = chooser(numbers);
  const scope = choose.one(scopesOf(pipeline));
  try {
    if (name !== "configure") return frozen(editAt(pipeline, scope, catalog, (site) => GESTURES[name](site, choose)));
    const level = scope.reduce<Level>(
      (outer, id) => outer.nodes.find((node) => node.id === id)?.body ?? outer,
      pipeline,
    );
    const node = choose.one(level.nodes);
    const setting = choose.one(settingsOf(node, node.id, catalog)).name;
    return frozen(configure(pipeline, [...scope, node.id].join("/"), { [setting]: choose.number() }, catalog));
  } catch (error) {
    if (error instanceof UserError || error instanceof NothingToPick) return pipeline;
    throw error;
  }
}

const gesturesOf = (names: string[]) =>
  fc.array(fc.tuple(fc.constantFrom(...names), fc.array(fc.nat(1000), { minLength: 9, maxLength: 9 })), {
    maxLength: 30,
    size: "max",
  });
const ANY = [...Object.keys(GESTURES), "configure", "collapse"];

test("any sequence of edits, undone, gives the first document back, and redone gives the last", () => {
  const first = JSON.stringify(START);
  fc.assert(
    fc.property(gesturesOf(ANY), (gestures) => {
      let history = startHistory(frozen(START));
      for (const gesture of gestures) {
        // Some edits join the one before, as keystrokes do, and some follow an undo.
        if (gesture[1][8] % 7 === 0) history = undo(history);
        history = record(history, perform(history.present, gesture), [], gesture[1][7] % 2 ? gesture[0] : undefined);
      }
      const last = JSON.stringify(history.present);
      while (history.past.length > 0) history = undo(history);
      expect(JSON.stringify(history.present)).toBe(first);
      while (history.future.length > 0) history = redo(history);
      expect(JSON.stringify(history.present)).toBe(last);
    }),
    { numRuns: 200 },
  );
});

test("no edit leaves a malformed document, a loose link, a cycle or a shared identity", () => {
  fc.assert(
    fc.property(gesturesOf(ANY), (gestures) => {
      const pipeline = gestures.reduce(perform, START);
      expect(parsePipeline(JSON.parse(JSON.stringify(pipeline))).problems).toBeUndefined();
      const { problems, identities } = planPipeline(pipeline, catalog);
      const damage = /no such node|has no (input|output)|cycle|same id|exposes no/;
      expect(problems.filter(({ message }) => damage.test(message))).toEqual([]);
      expect(identities.size).toBe(flatten(pipeline, catalog).nodes.length);
    }),
    { numRuns: 300 },
  );
});

/** What would run, with every node named by its identity. */
function meaning(pipeline: Pipeline) {
  const { nodes } = flatten(pipeline, catalog);
  const identities = new Map(nodes.map(({ path, node }) => [path, node.identity ?? path]));
  return Object.fromEntries(
    nodes.map(({ path, node, config, inputs }) => {
      const wires = Object.entries(inputs).flatMap(([port, each]) =>
        each.map((wire, index) => `${port} ${index} ${identities.get(wire.step)}.${wire.port}`),
      );
      return [identities.get(path), { type: node.type, config, wires: wires.sort() }];
    }),
  );
}

test("renaming, collapsing, expanding and exposing change neither what runs nor any identity", () => {
  const building = gesturesOf(["add", "connect", "insert", "paste", "configure", "collapse", "expose"]);
  fc.assert(
    fc.property(building, gesturesOf(Object.keys(REFACTORINGS)), (built, refactorings) => {
      const before = built.reduce(perform, START);
      expect(meaning(refactorings.reduce(perform, before))).toEqual(meaning(before));
    }),
    { numRuns: 200 },
  );
});
