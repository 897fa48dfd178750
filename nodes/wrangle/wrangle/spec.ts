import type { z } from "zod";
import { defineNode } from "@/core/node";
import type { PipelineNode, Subnetwork } from "@/core/pipeline";
import { freeName } from "@/core/table";
import { wrangleSettings } from "./settings";

type Settings = z.output<typeof wrangleSettings>;

const THRESHOLDS = [0.5, 0.6, 0.7];
const SUPPORTS = [20, 40, 60];
/** So tuning costs about the same however many sources there are. */
const TRIAL_ROWS = 5000;

/** Which inner settings are the node's own: its name for one, the inner node, and its name there. */
const EXPOSED = [
  ["columns", "target", "columns"],
  ["context", "context", "context"],
  ["size", "selection", "size"],
  ["priorities", "selection", "priorities"],
  ["identifiedBy", "selection", "identifiedBy"],
  ["pick", "tuning", "pick"],
  ["fixed", "tuning/matches", "fixed"],
  ["threshold", "tuning/matches", "threshold"],
  ["questions", "tuning/matches", "questions"],
  ["support", "tuning/rules", "leastSupport"],
  ["questions", "tuning/repairs", "questions"],
] as const;

export const wrangle = defineNode({
  type: "wrangle",
  title: "Wrangle",
  family: "wrangle",
  summary: "Fills the table that you describe from many sources, working out the matches, formats, joins and repairs.",
  details:
    "Give it a target, as example rows or typed columns. Reference data, priorities, and marks on its result each " +
    "improve it. Open it to see its steps. See [Wrangling](wrangling.md).",
  version: 1,
  inputs: {
    sources: { kind: "tables", description: "The tables to draw on." },
    target: { kind: "table", optional: true, description: "Example rows. It is needed unless `columns` are given." },
    reference: {
      kind: "tables",
      optional: true,
      description: "The data context: reference, master or example tables.",
    },
  },
  outputs: {
    table: { kind: "table", description: "The best rows, in the target's columns." },
    provenance: { kind: "table", description: "A row for each cell: its source, mapping, transformation and repair." },
    steps: { kind: "table", description: "A row for each step: whether it ran, why, and what it did." },
    rest: { kind: "table", description: "The candidate rows that were left out, each with the reason." },
    unmatched: { kind: "tables", description: "The rows of the sources that are part of no candidate." },
  },
  settings: wrangleSettings,
  expands(settings, linked, id) {
    const has = { examples: linked.has("target"), context: linked.has("reference") };
    const nodes = [...groundwork(settings, has), tuning(settings, has), selection(settings, has)];
    // The last node names the result.
    const last = freeName(id, ["target", "context", "tuning", "selection"]);
    return {
      nodes: [...nodes, trace(last, settings, has)].map(inRow),
      outputs: [
        ...["table", "provenance", "steps"].map((name) => ({ name, from: `${last}.${name}` })),
        { name: "rest", from: "selection.rest" },
        { name: "unmatched", from: "tuning.unmatched" },
      ],
      exposed: EXPOSED.map(([name, node, setting]) => ({ name, node, setting })),
    };
  },
});

interface Given {
  readonly examples: boolean;
  readonly context: boolean;
}

function when<Item extends object>(isThere: boolean, item: Item): Partial<Item> {
  return isThere ? item : {};
}

/** Steps stand side by side, every other one lower, so that links which pass one can be seen. */
function inRow(node: PipelineNode, place: number): PipelineNode {
  return { ...node, position: { x: 270 * place, y: 230 * (place % 2) } };
}

function targetLink({ columns }: Settings, has: Given): string {
  return columns.length > 0 || !has.examples ? "target" : "$target";
}

function groundwork(settings: Settings, has: Given): PipelineNode[] {
  const { columns, context } = settings;
  const target = targetLink(settings, has);
  const nodes: PipelineNode[] = [];
  if (target === "target") {
    const inputs = when(has.examples, { examples: "$target" });
    nodes.push({ id: "target", type: "define-target", inputs, config: { columns } });
  }
  if (has.context) {
    nodes.push({
      id: "context",
      type: "tie-context",
      inputs: { reference: "$reference", target },
      config: { context },
    });
  }
  return nodes;
}

/** From the sources to repaired candidates. Size and marks do not reach it, so changing them reruns none of this. */
function tuning(settings: Settings, has: Given): PipelineNode {
  const { priorities, pick, threshold, support } = settings;
  const vary = [
    ...(threshold === undefined ? [{ node: "matches", setting: "threshold", values: THRESHOLDS }] : []),
    ...(support === undefined && has.context ? [{ node: "rules", setting: "leastSupport", values: SUPPORTS }] : []),
  ];
  const context = { context: "context.all", reference: "context.reference", master: "context.master" };
  const inputs = { sources: "$sources", target: targetLink(settings, has), ...when(has.context, context) };
  return {
    id: "tuning",
    type: "self-tune",
    inputs,
    config: { vary, mostRows: TRIAL_ROWS, goal: { kind: "criteria", priorities }, ...when(vary.length > 0, { pick }) },
    body: { inputs: Object.keys(inputs), ...tunedSteps(settings, has) },
  };
}

function tunedSteps({ fixed, questions, threshold, support }: Settings, has: Given): Omit<Subnetwork, "inputs"> {
  const given = { sources: "$sources", target: "$target" };
  const matched = { ...given, matches: "matches" };
  const reference = ["$reference", "$master"];
  const repairs: PipelineNode[] = [
    {
      id: "rules",
      type: "discover-rules",
      inputs: { table: "mappings", reference },
      config: when(support !== undefined, { leastSupport: support }),
    },
    {
      id: "repairs",
      type: "repair",
      inputs: { table: "mappings", reference, rules: "rules" },
      config: { questions, askAbout: "rules" },
    },
  ];
  const nodes: PipelineNode[] = [
    {
      id: "matches",
      type: "match-schemas",
      inputs: { ...given, ...when(has.context, { context: "$context" }) },
      config: { fixed, questions, ...when(threshold !== undefined, { threshold }) },
    },
    {
      id: "formats",
      type: "harmonise-formats",
      inputs: { ...matched, ...when(has.context, { reference: "$context" }) },
    },
    { id: "mappings", type: "generate-mappings", inputs: { ...matched, sources: "formats" } },
    ...(has.context ? repairs : []),
  ];
  const outputs = {
    table: has.context ? "repairs" : "mappings",
    lineage: "mappings.lineage",
    unmatched: "mappings.unmatched",
    ...accounts(has),
  };
  return { nodes: nodes.map(inRow), outputs: Object.entries(outputs).map(([name, from]) => ({ name, from })) };
}

/** What the tuned steps say of their work, by the input of the last step that takes it. */
function accounts(has: Given): Record<string, string> {
  return {
    matches: "matches",
    mappings: "mappings.mappings",
    reformats: "formats.changes",
    ...when(has.context, { rules: "rules", repairs: "repairs.changes" }),
  };
}

function selection(settings: Settings, has: Given): PipelineNode {
  const { size, priorities, identifiedBy } = settings;
  return {
    id: "selection",
    type: "select-mappings",
    inputs: {
      candidates: "tuning.table",
      lineage: "tuning.lineage",
      target: targetLink(settings, has),
      ...when(has.context, { reference: "context.reference", master: "context.master" }),
    },
    config: { size, priorities, identifiedBy },
  };
}

function trace(id: string, { threshold, support }: Settings, has: Given): PipelineNode {
  const isTuned = threshold === undefined || (support === undefined && has.context);
  const from = (node: string, ports: readonly string[]): Record<string, string> =>
    Object.fromEntries(ports.map((port) => [port, `${node}.${port}`]));
  const inputs = {
    ...from("selection", ["table", "lineage", "scores", "feedback"]),
    ...from("tuning", Object.keys(accounts(has))),
    ...when(has.context, { ties: "context.ties" }),
    ...when(isTuned, { tuning: "tuning.candidates" }),
  };
  return { id, type: "trace-wrangling", inputs };
}
