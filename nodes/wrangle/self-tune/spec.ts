import { defineNode } from "@/core/node";
import { GIVEN_PORT } from "@/core/tuning";
import { gridSize, MOST_CANDIDATES, tuneSettings, valuesOf } from "./settings";

export const selfTune = defineNode({
  type: "self-tune",
  title: "Self-tune",
  family: "wrangle",
  summary: "Tries several settings for the nodes inside it, and lets the best result flow on.",
  details:
    "It has a `body`, as a subnetwork does, and that body's inputs and outputs. The two outputs below follow those. " +
    "See [Self-tuning](tuning.md).",
  version: 1,
  inputs: {
    [GIVEN_PORT]: {
      kind: "tables",
      optional: true,
      separate: true,
      description: "What all candidates share. Sluice links it by itself.",
    },
  },
  outputs: {
    candidates: {
      kind: "table",
      description: "A row for each candidate, the best first, with its settings and scores.",
    },
    tried: { kind: "tables", description: "What each candidate gave on the output that was scored." },
  },
  settings: tuneSettings,
  tunes: ({ vary }) => vary.map((each) => ({ ...each, first: valuesOf(each)[0] ?? null })),
  candidates: ({ vary }) => Math.min(gridSize(vary), MOST_CANDIDATES),
});
