import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnNames, freeName } from "@/core/table";
import { quotedList } from "@/core/words";
import { LINEAGE_COLUMNS } from "../generate-mappings/spec";
import { SCORE_COLUMNS } from "../quality/report";
import { prioritiesOn } from "../quality/settings";
import { rowMark, valueMark } from "./questions";
import { identifyingColumns, wantedSize } from "./settings";

export const selectMappings = defineNode({
  type: "select-mappings",
  title: "Select mappings",
  family: "wrangle",
  summary: "Fills the wanted size with the best rows by your priorities, with no duplicates.",
  details:
    "A row's utility is the weighted sum of its criteria, each scaled between the worst and the best candidate. " +
    "Mark rows and values right or wrong in the result: a wrong value counts against every row that holds it, and " +
    "a right row vouches for its values. See [Wrangling](wrangling.md#selection).",
  version: 2,
  inputs: {
    candidates: { kind: "table", description: "The rows to choose from." },
    lineage: { kind: "table", optional: true, description: "Their mappings. Without it, each source counts as one." },
    target: { kind: "table", optional: true, description: "The wanted types. Values that fit them are preferred." },
    reference: { kind: "tables", optional: true, description: "Complete lists of right values, by column name." },
    master: { kind: "tables", optional: true, description: "Rows that are right, though others may be too." },
  },
  outputs: {
    table: { kind: "table", description: "The chosen rows, the best first." },
    rest: { kind: "table", description: "The other candidates, each with the reason why it was left out." },
    lineage: { kind: "table", description: "The lineage of the chosen rows, with each one's utility." },
    scores: { kind: "table", description: "How the chosen rows score on each criterion." },
    feedback: { kind: "table", description: "A row for each cell of each mark." },
  },
  settings: z.strictObject({
    size: wantedSize,
    priorities: prioritiesOn("candidates"),
    identifiedBy: identifyingColumns("candidates"),
  }),
  asks: [rowMark, valueMark],
  columns({ candidates, lineage }) {
    const lacking = LINEAGE_COLUMNS.map(({ name }) => name).filter(
      (name) => lineage && !columnNames(lineage).includes(name),
    );
    if (lacking.length > 0) {
      return {
        problems: [{ message: `The lineage lacks ${quotedList(lacking)}. Connect that of "Generate mappings".` }],
      };
    }
    const names = columnNames(candidates);
    const shapes = (all: readonly string[]): { name: string }[] => all.map((name) => ({ name }));
    return {
      outputs: {
        table: shapes(names),
        rest: shapes([...names, freeName("reason", names)]),
        scores: SCORE_COLUMNS,
        lineage: [...LINEAGE_COLUMNS, { name: "utility" }],
      },
    };
  },
});
