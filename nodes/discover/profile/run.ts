import { kindOf } from "@/core/column-kind";
import { defineRunner } from "@/engine/runner";
import { buildGraph } from "../graph/build-graph";
import { readConcepts } from "../graph/concepts";
import { writeRows } from "../write-rows";
import { profilePart, profileTables } from "./profile-tables";
import { decileTexts, type ProfileReport, summaryOf, type TableSummary } from "./report";
import { EDGE_COLUMNS, KEY_COLUMNS, PROFILE_COLUMNS, profileNode } from "./spec";

export const runner = defineRunner(profileNode, {
  parts: [profilePart],
  async run(context) {
    const { id, inputs } = context;
    const profiles = await profileTables(context, inputs.tables);
    const graph = buildGraph(profiles, await readConcepts(context, inputs.glossary));
    const report: ProfileReport = { tables: profiles.map(summaryOf) };
    const keys = profiles.flatMap(({ table, keys }) =>
      keys.map((columns, place) => ({ table, columns, rank: place + 1 })),
    );
    const edges = graph.edges.map(({ from, to, ...edge }) => ({
      ...graph.columns[from],
      other_table: graph.columns[to]?.table,
      other_column: graph.columns[to]?.column,
      ...edge,
    }));
    return {
      outputs: {
        columns: await writeRows(context, id, PROFILE_COLUMNS, report.tables.flatMap(columnRows)),
        keys: await writeRows(context, `${id} keys`, KEY_COLUMNS, keys),
        graph: await writeRows(context, `${id} graph`, EDGE_COLUMNS, edges),
      },
      report,
    };
  },
});

function columnRows({ table, columns }: TableSummary): object[] {
  return columns.map(({ bins, commonest, patterns, deciles, keyScore, ...figures }) => ({
    table,
    ...figures,
    median: kindOf(figures.type) === "number" ? deciles?.[5] : null,
    deciles: decileTexts({ type: figures.type, deciles }),
    commonest: commonest[0]?.value,
    pattern: patterns[0]?.pattern,
    pattern_share: patterns[0]?.share,
    key_score: keyScore,
  }));
}
