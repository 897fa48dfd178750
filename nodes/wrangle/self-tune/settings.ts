import { z } from "zod";
import type { Json } from "@/core/json";
import { withWidget } from "@/core/settings";
import { prioritiesOn } from "../quality/settings";

export const MOST_CANDIDATES = 200;
const MOST_VARIED = 20;

/** Stops the checks there, since the last one lists each range's values. */
function atMost(limit: number, what: string): [number, { error: string; abort: true }] {
  return [limit, { error: `At most ${limit} ${what}`, abort: true }];
}

const value = z.unknown() as z.ZodType<Json>;

const range = z
  .strictObject({
    from: z.number().meta({ title: "From" }),
    to: z.number().meta({ title: "To" }),
    steps: z
      .int()
      .min(2)
      .max(...atMost(MOST_CANDIDATES, "values can be tried"))
      .default(5)
      .meta({ title: "How many values" }),
    scale: z.enum(["linear", "log"]).default("linear").meta({ title: "Spacing" }),
  })
  .refine(({ from, to, scale }) => scale === "linear" || Math.min(from, to) > 0, "A log scale needs ends above zero");

const varied = z
  .strictObject({
    node: z
      .string()
      .min(1)
      .meta({ description: "Its id inside this node, after those of any subnetworks: `clean/trim`." }),
    setting: z.string().min(1).meta({ description: "The setting's name." }),
    values: z.array(value).min(1).optional().meta({ description: "The values to try. On a tie the earlier one wins." }),
    range: range.optional().meta({ description: "In place of `values`." }),
  })
  .refine(({ values, range }) => (values === undefined) !== (range === undefined), "Give either values or a range");

export type Varied = z.output<typeof varied>;

const output = z.string().optional().meta({ title: "Output to score", description: "The first by default." });

const goal = z
  .discriminatedUnion("kind", [
    z.strictObject({ kind: z.literal("criteria"), priorities: prioritiesOn("scored"), output }).meta({
      title: "Your criteria",
      description: "Inputs named `reference` and `master` are the data context.",
    }),
    z.strictObject({ kind: z.literal("answers"), output }).meta({
      title: "F1 on your answers",
      description:
        "About record pairs or column matches. Half of them teach the candidates, and the other half score them.",
    }),
    z
      .strictObject({
        kind: z.literal("sql"),
        query: withWidget({ kind: "sql", form: "query" }).meta({
          title: "Query",
          description:
            "One row, from this node's outputs and inputs by their names. Its first number is the score; any others are shown beside it.",
        }),
        prefer: z.enum(["highest", "lowest"]).default("highest").meta({ title: "The best score is the" }),
      })
      .meta({ title: "A measure in SQL" }),
  ])
  .prefault({ kind: "criteria", priorities: {} })
  .meta({ title: "Goal", description: "What makes one candidate better than another." });

export type Goal = z.output<typeof goal>;

export const tuneSettings = z
  .strictObject({
    vary: z
      .array(varied)
      .max(...atMost(MOST_VARIED, "settings can be varied"))
      .default([])
      .meta({ title: "Settings to vary", widget: { kind: "varied" } }),
    goal,
    budget: z
      .int()
      .min(1)
      .max(...atMost(MOST_CANDIDATES, "candidates can be tried"))
      .optional()
      .meta({
        title: "Budget",
        description:
          "In whole runs. With none, every combination is tried. With less than that takes, many are tried on a sample of the rows, and the best third go on to three times as many.",
      }),
    mostRows: z.int().min(500).optional().meta({
      title: "Most rows to compare on",
      description:
        "If there are over twice as many, candidates are compared on a sample, and only the winner sees all.",
      advanced: true,
    }),
    pick: z
      .record(z.string(), value)
      .optional()
      .meta({
        title: "Your pick",
        description: "The candidate that flows on in place of the best: its value for each `node.setting`.",
        widget: { kind: "picked" },
      }),
  })
  .superRefine(({ vary, budget }, context) => {
    const labels = vary.map(labelOf);
    for (const [index, label] of labels.entries()) {
      if (labels.indexOf(label) < index)
        context.addIssue({ code: "custom", path: ["vary", index], message: `"${label}" is listed twice` });
    }
    const size = gridSize(vary);
    if (budget !== undefined || size <= MOST_CANDIDATES) return;
    const message = `That makes ${size.toLocaleString("en-US")} candidates, and at most ${MOST_CANDIDATES} can be tried. Vary less, or set a budget`;
    context.addIssue({ code: "custom", path: ["vary"], message });
  });

export type TuneSettings = z.output<typeof tuneSettings>;

export function labelOf({ node, setting }: Pick<Varied, "node" | "setting">): string {
  return `${node}.${setting}`;
}

/** A range between whole numbers gives whole numbers, if it has room for its steps. */
export function valuesOf({ values = [], range }: Pick<Varied, "values" | "range">): Json[] {
  if (!range) return [...new Map(values.map((each) => [JSON.stringify(each), each])).values()];
  const { from, to, steps, scale } = range;
  const isWhole = Number.isInteger(from) && Number.isInteger(to) && Math.abs(to - from) >= steps - 1;
  const spread = Array.from({ length: steps }, (_, step) => {
    const share = step / (steps - 1);
    const exact = scale === "log" ? from * (to / from) ** share : from + (to - from) * share;
    return isWhole ? Math.round(exact) : Number(exact.toPrecision(6));
  });
  return [...new Set(spread)];
}

export function gridSize(vary: readonly Pick<Varied, "values" | "range">[]): number {
  return vary.reduce((size, each) => size * valuesOf(each).length, 1);
}
