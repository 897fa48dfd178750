import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnOf, questionBudget } from "@/core/settings";
import { columnNames, type TableShape } from "@/core/table";
import { PAIR_COLUMNS } from "../resolve-entities/spec";
import { auditQuestion } from "./questions";

const CLUSTER_COLUMNS = ["source", "key", "entity"] as const;

export const SCORE_COLUMNS = [
  ...["precision", "recall", "f1", "precision_low", "precision_high"].map((name) => ({ name, type: "DOUBLE" })),
  ...["found", "right", "true", "lost_in_blocking", "scored_low"].map((name) => ({
    name: `pairs_${name}`,
    type: "BIGINT",
  })),
];

export function hasColumns(table: TableShape, names: readonly string[]): boolean {
  return names.every((name) => columnNames(table).includes(name));
}

export const evaluateMatches = defineNode({
  type: "evaluate-matches",
  title: "Evaluate matches",
  family: "integrate",
  summary: "Measures the precision and recall of resolved entities, against known answers or by an audit.",
  details:
    "Every pair of records in one entity counts as found, and a true pair that blocking lost counts against recall like any other. " +
    "Known answers are clusters (`source`, `key`, `entity`), or " +
    "pairs (`left_source`, `left_key`, `right_source`, `right_key`, and optionally `match`). Clusters score the " +
    "records that they list. Pairs with both matches and non-matches score only those pairs; a list of matches " +
    "alone is taken to be complete. With no known answers, it asks about a random sample of the found pairs, and " +
    "gives precision with its 95% interval.",
  version: 2,
  inputs: {
    records: { kind: "table", description: "Records, with a column that names their entity." },
    truth: { kind: "table", optional: true, description: "Known clusters or pairs." },
    compared: {
      kind: "table",
      optional: true,
      description:
        "Every pair that the matcher compared: the output of that name. With it, a missed pair was either lost in blocking or scored low.",
    },
  },
  outputs: {
    scores: { kind: "table", description: "One row: precision, recall, F1 and the counts behind them." },
    errors: { kind: "table", description: "The pairs that were wrongly joined or missed." },
  },
  settings: z.strictObject({
    entity: columnOf("records").default("entity_id").meta({ title: "Entity", description: "The column to evaluate." }),
    trueEntity: columnOf("records").optional().meta({
      title: "True entity",
      description: "A column of the records that holds the known answer, in place of the `truth` input.",
    }),
    questions: questionBudget(30).meta({ description: "The size of the audit, when there are no known answers." }),
  }),
  asks: [auditQuestion],
  columns({ truth, compared }, { trueEntity }) {
    const listed = (names: readonly string[]): string => names.join(", ");
    const messages = [
      truth && trueEntity && "Known answers come from both the `truth` input and a column. Keep one of them.",
      truth &&
        !hasColumns(truth, PAIR_COLUMNS) &&
        !hasColumns(truth, CLUSTER_COLUMNS) &&
        `The known answers need the columns ${listed(CLUSTER_COLUMNS)}; or ${listed(PAIR_COLUMNS)}.`,
      compared && !hasColumns(compared, PAIR_COLUMNS) && `The compared pairs need the columns ${listed(PAIR_COLUMNS)}.`,
    ];
    return {
      outputs: { scores: SCORE_COLUMNS, errors: [...PAIR_COLUMNS, "error"].map((name) => ({ name, type: "VARCHAR" })) },
      problems: messages.flatMap((message) => (message ? { message } : [])),
    };
  },
});
