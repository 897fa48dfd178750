import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { count } from "@/core/words";
import type { Excerpt, Share, SwampReport } from "@/nodes/discover/measure-swampiness/report";
import { runBuiltIn } from "./run/built-in";
import type { Findings } from "./run/findings";
import { textTable } from "./text-table";

export interface SwampinessOptions {
  readonly fewest?: number;
  readonly most?: number;
  readonly exclude?: string[];
  readonly workspace?: string;
  readonly json?: boolean;
}

const NODE = "swampiness";
const MOST_PRINTED = 15;

export async function swampinessCommand(folder: string, options: SwampinessOptions): Promise<number> {
  const config = { path: ".", exclude: options.exclude, fewestClusters: options.fewest, mostClusters: options.most };
  // The tree may be read-only, and measuring it should leave no trace there.
  const workspace = options.workspace ?? (await mkdtemp(join(tmpdir(), "sluice-")));
  try {
    const nodes = [{ id: NODE, type: "measure-swampiness", config }];
    return await runBuiltIn({ name: "Swampiness", folder, workspace, nodes }, async (findings) => {
      const report = await findings.report<SwampReport>(NODE);
      console.log(options.json ? JSON.stringify(await inFull(report, findings), null, 2) : inWords(report));
    });
  } finally {
    if (!options.workspace) await rm(workspace, { recursive: true, force: true });
  }
}

async function inFull({ treemap: _, ...report }: SwampReport, { rows }: Findings): Promise<object> {
  return {
    ...report,
    clusters: await rows(`${NODE}.clusters`),
    moves: await rows(`${NODE}.moves`),
    unreadable: await rows(`${NODE}.unreadable`),
  };
}

function inWords(report: SwampReport): string {
  const { cleanliness, cleanlinessAfterMoves, documents, tables, clusters, moves, unreadable } = report;
  const after = moves.count > 0 ? `, or ${cleanlinessAfterMoves?.toFixed(2)} after ${count(moves.count, "move")}` : "";
  const score = cleanliness === null ? "No score" : `Cleanliness ${cleanliness.toFixed(2)} out of 1${after}`;
  const kinds = Object.entries({ Documents: documents, Tables: tables });
  return [
    `${score}: ${count(report.files, "file")} in ${count(report.folders, "folder")}.`,
    textTable(
      ["Kind", "Files", "Clusters", "Cleanliness"],
      kinds.map(([kind, own]) => [kind, own.files, own.clusters, own.cleanliness]),
    ),
    shares("Type", report.byType),
    shares("Size", report.bySize),
    listed(clusters, ["Cluster", "Files", "Folders", "Cleanliness", "Mostly in"], (cluster) => [
      cluster.topic,
      cluster.files,
      cluster.folders,
      cluster.cleanliness,
      cluster.home,
    ]),
    listed(moves, ["Suggested move", "To"], ({ file, to }) => [file, to]),
    listed(unreadable, ["Unreadable", "Why"], ({ file, reason }) => [file, reason]),
  ]
    .filter((section) => section !== "")
    .join("\n\n");
}

function shares(heading: string, all: readonly Share[]): string {
  const rows = all.filter(({ files }) => files > 0).map(({ name, files, bytes }) => [name, files, bytes]);
  return rows.length > 0 ? textTable([heading, "Files", "Bytes"], rows) : "";
}

function listed<Item>(items: Excerpt<Item>, headings: string[], cells: (item: Item) => (string | number)[]): string {
  if (items.count === 0) return "";
  const table = textTable(headings, items.first.slice(0, MOST_PRINTED).map(cells));
  const left = items.count - MOST_PRINTED;
  return left > 0 ? `${table}\nand ${left.toLocaleString("en-US")} more, which --json lists` : table;
}
