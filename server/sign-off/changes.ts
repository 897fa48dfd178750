import { feeders } from "@/core/flat-node";
import { diffPipelines } from "@/core/pipeline-diff";
import { quotedList } from "@/core/words";
import type { TableDiff } from "@/engine/table-diff";
import { diffOutput, feedsOf, loadRunRecord, type NodeRecord, type RunRecord } from "../run-record";
import type { Studio } from "../studio";
import { type Content, html, moment, remark, section, table } from "./html";
import { mainPort } from "./intake";

export interface Outlet {
  readonly feeder: NodeRecord;
  readonly port: string;
}

/** What a run is for: the tables that reach its sinks or, if it has none, those of its last nodes. */
export function outletsOf(run: RunRecord): Outlet[] {
  const records = [...run.nodes.values()];
  const sinks = records.filter(({ step }) => step?.spec.role === "sink");
  const feeding = new Set(records.flatMap(({ step }) => (step ? feeders(step) : [])));
  const outlets =
    sinks.length > 0
      ? sinks.flatMap((sink) => feedsOf(run, sink))
      : records.filter(({ node }) => !feeding.has(node)).map((feeder) => ({ feeder, port: mainPort(feeder) }));
  return [...new Map(outlets.map((outlet) => [`${outlet.feeder.node}.${outlet.port}`, outlet])).values()];
}

/** The last run of the whole pipeline that was done before this one began. */
export async function previousRun(studio: Studio, { projectId, startedAt }: RunRecord): Promise<RunRecord | undefined> {
  const previous = await studio.db.run.findFirst({
    where: { projectId, whole: true, status: "done", startedAt: { lt: startedAt } },
    orderBy: { startedAt: "desc" },
  });
  return previous ? loadRunRecord(studio, previous.id) : undefined;
}

export async function changesSection(studio: Studio, run: RunRecord, earlier: RunRecord | undefined): Promise<Content> {
  const title = "Since the last run";
  if (!earlier) return section(title, remark("No run of the whole pipeline was done before this one."));
  const { changes } = diffPipelines(earlier.pipeline, run.pipeline, studio.catalog);
  const sources = [...run.nodes.values()].filter(({ step }) => step?.spec.role === "source");
  return section(
    title,
    html`<p>Compared with run <code>${earlier.id}</code> of ${moment(earlier.startedAt)}, on revision ${earlier.revision}.</p>`,
    html`<h3>The pipeline</h3>`,
    table(
      ["Node", "Change", "Before", "After"],
      changes.map(({ node, text, before, after }) => [node, text, before, after]),
    ) ?? remark("It has not changed."),
    html`<h3>The sources</h3>`,
    await rowChanges(
      studio,
      earlier,
      sources.map((feeder) => ({ feeder, port: mainPort(feeder) })),
    ),
    html`<h3>The result</h3>`,
    await rowChanges(studio, earlier, outletsOf(run)),
    remark(
      "Rows are paired by source and key. Where there is no key column, a changed row counts as one removed and one added.",
    ),
  );
}

async function rowChanges({ store }: Studio, earlier: RunRecord, outlets: readonly Outlet[]): Promise<Content> {
  const diffs: TableDiff[] = [];
  const unmatched: string[] = [];
  for (const { feeder, port } of outlets) {
    const before = earlier.nodes.get(feeder.identity)?.result;
    if (before && feeder.result) diffs.push(...(await diffOutput(store, before, feeder.result, port)));
    else unmatched.push(feeder.node);
  }
  return [
    table(
      ["Table", "Added", "Removed", "Changed", "Same", "Columns"],
      diffs.map((diff) => [diff.table, diff.added, diff.removed, diff.changed, diff.same, columnNews(diff)]),
    ),
    unmatched.length > 0 && remark(`One of the two runs has no result at hand for ${quotedList(unmatched)}.`),
  ];
}

function columnNews({ addedColumns, removedColumns, changedColumns }: TableDiff): string {
  return [
    ...addedColumns.map((name) => `${name} (new)`),
    ...removedColumns.map((name) => `${name} (gone)`),
    ...changedColumns.map(({ column, rows }) => `${column} (${rows.toLocaleString("en-US")} changed)`),
  ].join(", ");
}
