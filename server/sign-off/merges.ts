import { count } from "@/core/words";
import { tablesOn } from "@/engine/results";
import type { Session } from "@/engine/session";
import { sql } from "@/engine/sql";
import type { Store } from "@/engine/store";
import type { EvaluationReport } from "@/nodes/integrate/evaluate-matches/report";
import { type ResolveReport, rangeInWords } from "@/nodes/integrate/resolve-entities/report";
import { findReport } from "../results/find";
import type { RunRecord } from "../run-record";
import { bar, type Content, html, remark, section, table } from "./html";
import { total } from "./intake";

/** Entities of this many records or more are counted together. */
const LARGE = 5;

const PERCENT = new Intl.NumberFormat("en-US", { style: "percent", maximumFractionDigits: 1 });

/** How one node gathered records into entities. */
export interface Merge {
  readonly node: string;
  /** Records less entities. */
  readonly duplicates: number;
  readonly report: ResolveReport | null;
  readonly sizes: { size: number; entities: number; records: number; largest: number }[];
  readonly sources: { source: string; records: number; merged: number }[];
}

export async function mergesOf(run: RunRecord, store: Store, { db, tables }: Session): Promise<Merge[]> {
  const merges: Merge[] = [];
  for (const { node, step, result } of run.nodes.values()) {
    const [records] = step?.spec.type === "resolve-entities" ? await tablesOn(store, result, "records") : [];
    if (!result || !records) continue;
    const entities = sql`(select entity_id, count(*) as members from ${tables.from(records)} group by 1)`;
    const sizes = await db.rows<Merge["sizes"][number]>(sql`
      select least(members, ${LARGE})::int as size, count(*)::double as entities, sum(members)::double as records, max(members)::double as largest
      from ${entities} group by 1 order by 1`);
    const sources = await db.rows<Merge["sources"][number]>(sql`
      select _source as source, count(*)::double as records, (count(*) filter (members > 1))::double as merged
      from (select _source, entity_id from ${tables.from(records)}) join ${entities} using (entity_id) group by 1 order by 1`);
    const report = await findReport<ResolveReport>(store, result.digest);
    merges.push({ node, report, duplicates: records.rows - total(sizes, "entities"), sizes, sources });
  }
  return merges;
}

/** What each `evaluate-matches` node found, as the lines of a table. */
export async function measurementsOf(run: RunRecord, store: Store): Promise<Content[][]> {
  const percent = (share: number | null): string => (share === null ? "—" : PERCENT.format(share));
  const lines: Content[][] = [];
  for (const { node, step, result } of run.nodes.values()) {
    const report =
      step?.spec.type === "evaluate-matches" && result && (await findReport<EvaluationReport>(store, result.digest));
    if (!report) continue;
    const margin = report.interval ? ` (95% interval: ${report.interval.map(percent).join(" to ")})` : "";
    lines.push([node, report.basis, report.found, percent(report.precision) + margin, percent(report.recall)]);
  }
  return lines;
}

export function mergesSection(merges: readonly Merge[], measurements: readonly Content[][]): Content {
  return section(
    "Merges",
    merges.length > 0 ? merges.map(describe) : remark("No result of matching records is at hand."),
    table(["Measured by", "Against", "Merged pairs judged", "Precision", "Recall"], measurements),
  );
}

function describe({ node, report, sizes, sources }: Merge): Content {
  const [records, entities] = [total(sizes, "records"), total(sizes, "entities")];
  return [
    html`<p>“${node}” found ${count(entities, "entity", "entities")} among ${count(records, "record")}. The largest has ${count(sizes.at(-1)?.largest ?? 0, "record")}.</p>`,
    report && reported(report),
    table(
      ["Records in an entity", "Entities", "Records", "Share of the entities"],
      sizes.map((line) => [
        line.size < LARGE ? String(line.size) : `${LARGE} or more`,
        line.entities,
        line.records,
        bar(line.entities / entities),
      ]),
    ),
    table(
      ["Source", "Records", "Merged with another", "Share merged"],
      sources.map((line) => [line.source, line.records, line.merged, bar(line.merged / line.records)]),
    ),
  ];
}

function reported({ estimate, ids }: ResolveReport): Content {
  const changes = (["unchanged", "new", "changed", "merged", "split", "retired"] as const).map(
    (change) => `${ids[change].toLocaleString("en-US")} ${change}`,
  );
  return [
    estimate !== null &&
      html`<p>By its own estimate, which is no measurement, its precision is ${rangeInWords(estimate.precision)} and its recall ${rangeInWords(estimate.recall)}.</p>`,
    !ids.firstRun && html`<p>Entities, since this node's previous result: ${changes.join(", ")}.</p>`,
  ];
}
