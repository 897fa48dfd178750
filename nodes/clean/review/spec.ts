import { CHANGES_COLUMNS } from "@/core/changes";
import type { OutputPort } from "@/core/node";
import type { Column } from "@/core/table";
import { changeRuleQuestion, changeVerdict } from "./questions";

/** The outputs that every cleaning node has after its table. */
export const REVIEW_PORTS = {
  changes: {
    kind: "table",
    description:
      "A row for each changed cell: its record and column, before and after, the reason, the confidence and the rule.",
  },
  suggestions: {
    kind: "table",
    description: "The changes that were too doubtful to make unasked, with the same columns.",
  },
} as const satisfies Record<string, OutputPort>;

const COLUMNS: readonly Column[] = [
  ...CHANGES_COLUMNS,
  { name: "confidence", type: "DOUBLE" },
  { name: "rule", type: "VARCHAR" },
];

/** What a spec's `columns` says of those outputs. */
export const REVIEW_COLUMNS = { changes: COLUMNS, suggestions: COLUMNS } as const;

/** What a cleaning node's `asks` must hold. */
export const REVIEW_QUESTIONS = [changeRuleQuestion, changeVerdict] as const;
