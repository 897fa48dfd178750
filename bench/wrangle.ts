import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { installedFile } from "@/engine/installation";
import { inventListings, PIPELINE } from "@/scripts/example-listings";
import { newFolder, removeFolder, writeIn } from "@/test/support/folders";

// The whole wrangle through `sluice run`, reading and tuning included, on 60 agents' listings and on 600.
// The baseline is VADA's published 170 s for 300 sources on two cores. Usage: npx tsx bench/wrangle.ts [sources…]

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [60, 600];

/** Of a process and its children. */
function residentMb(pid: number | undefined): number {
  const processes = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
  return processes.reduce((sum, [own, parent, kb = 0]) => sum + (own === pid || parent === pid ? kb / 1024 : 0), 0);
}

async function measure(agents: number, folder: string): Promise<string> {
  const { files, truth } = inventListings({ agents, listingsEach: 220, postcodes: 40_000 });
  for (const [name, content] of Object.entries(files)) writeIn(folder, name, content);
  const nodes = PIPELINE.nodes.map((node) =>
    node.type === "wrangle"
      ? { ...node, inputs: { ...node.inputs, reference: "addresses" }, config: { size: truth.size } }
      : node,
  );
  writeIn(folder, "pipeline.json", JSON.stringify({ ...PIPELINE, nodes }));

  const start = performance.now();
  const command = [installedFile("dist/sluice.js"), "run", join(folder, "pipeline.json"), "--no-review"];
  const child = spawn(process.execPath, command, { stdio: "ignore" });
  let peak = 0;
  const watch = setInterval(() => {
    peak = Math.max(peak, residentMb(child.pid));
  }, 250);
  const [status] = await once(child, "exit");
  clearInterval(watch);
  if (status !== 0) throw new Error(`The run ended with status ${status}.`);
  const seconds = (performance.now() - start) / 1000;

  const rows = parse<Record<string, string>>(readFileSync(join(folder, "output/homes.csv")), {
    bom: true,
    columns: true,
  });
  const cells = rows.flatMap((row) =>
    Object.entries(truth.get(row.reference ?? "") ?? {}).map(([column, value]) => row[column] === String(value ?? "")),
  );
  const right = cells.filter(Boolean).length / (truth.size * Object.keys(rows[0] ?? {}).length);
  return `${seconds.toFixed(1)} s, ${Math.round(peak)} MB, ${rows.length} rows, ${(100 * right).toFixed(2)}% of cells right`;
}

for (const agents of SIZES) {
  const folder = newFolder();
  try {
    console.log(`${agents} sources: ${await measure(agents, folder)}`);
  } finally {
    removeFolder(folder);
  }
}
