import { columnNames, type Table } from "@/core/table";
import { tablesOn } from "@/engine/results";
import type { Session } from "@/engine/session";
import { ident, sql } from "@/engine/sql";
import type { Store } from "@/engine/store";
import type { NodeRecord, RunRecord } from "../run-record";
import { bar, type Content, remark, section, table } from "./html";

type Rejection = { source: string; reason: string; rows: number; line: string };

/** What a run's sources gave, and what they could not read. */
export interface Intake {
  readonly sources: { node: string; name: string; rows: number; rejected: number }[];
  readonly rejections: Rejection[];
  readonly skipped: { file: string; reason: string }[];
  /** Rows that were read, and then rejected by a later node. */
  readonly setAside: { node: string; rows: number }[];
}

export function mainPort({ result }: NodeRecord): string {
  return Object.keys(result?.outputs ?? {})[0] ?? "";
}

export async function intakeOf(run: RunRecord, store: Store, session: Session): Promise<Intake> {
  const setAside = [...run.nodes.values()].flatMap(({ node, step, result }) => {
    const rows = result?.outputs.rejects?.rows;
    return rows && step?.spec.role !== "source" ? { node, rows } : [];
  });
  const intake: Intake = { sources: [], rejections: [], skipped: [], setAside };
  for (const record of [...run.nodes.values()].filter(({ step }) => step?.spec.role === "source")) {
    const tables = await tablesOn(store, record.result, mainPort(record));
    const [rejects] = await tablesOn(store, record.result, "rejects");
    const rejections = rejects ? await rejectionsIn(session, rejects, tables[0]?.name ?? record.node) : [];
    for (const rejection of rejections) intake.rejections.push(rejection);
    for (const { name, rows } of tables) {
      const rejected = total(
        rejections.filter(({ source }) => source === name),
        "rows",
      );
      intake.sources.push({ node: record.node, name, rows, rejected });
    }
    for (const skipped of await tablesOn(store, record.result, "skipped")) {
      intake.skipped.push(
        ...(await session.db.rows<Intake["skipped"][number]>(
          sql`select file, reason from ${session.tables.from(skipped)}`,
        )),
      );
    }
  }
  return intake;
}

/** The rejects of a folder name their table. Those of a file all belong to `only`. */
function rejectionsIn({ db, tables }: Session, rejects: Table, only: string): Promise<Rejection[]> {
  return db.rows(sql`
    select ${columnNames(rejects).includes("table") ? ident("table") : only} as source, reason,
      count(*)::double as rows, min(line)::varchar as line
    from ${tables.from(rejects)} group by 1, 2 order by rows desc, source, reason`);
}

export function total<Name extends string>(items: readonly Record<Name, number>[], name: Name): number {
  return items.reduce((sum, item) => sum + item[name], 0);
}

export function intakeSections({ sources, rejections, skipped, setAside }: Intake): Content {
  const most = sources.reduce((rows, source) => Math.max(rows, source.rows), 0);
  const lines = sources.map(({ name, node, rows, rejected }) => [
    name,
    node,
    rows + rejected,
    rejected,
    rows,
    bar(rows / most),
  ]);
  return [
    section(
      "Rows in, by source",
      table(["Source", "Node", "Rows in", "Rejected", "Read", "Size"], lines) ??
        remark("No source's result is at hand."),
    ),
    section(
      "Rejects",
      table(
        ["Source", "Reason", "First on line", "Rows"],
        rejections.map(({ source, reason, line, rows }) => [source, reason, line, rows]),
      ) ??
        (sources.length > 0 && remark("Every row could be read.")),
      table(
        ["File that gave no table", "Reason"],
        skipped.map(({ file, reason }) => [file, reason]),
      ),
      table(
        ["Node that set rows aside", "Rows"],
        setAside.map(({ node, rows }) => [node, rows]),
      ),
    ),
  ];
}
