import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { newFolder, removeFolder, writeIn } from "@/test/support/folders";
import { inventSwamp } from "@/test/support/swamp";

// `sluice swampiness` on a generated tree, beside reading each of its files once; and how many strays it sends home.
// Usage: npx tsx bench/swampiness.ts [files]

const FILES_A_TOPIC = 100;
const topics = Math.ceil(Number(process.argv[2] ?? 30_000) / FILES_A_TOPIC);
const folder = newFolder();

function timed<T>(label: string, work: () => T): T {
  const start = performance.now();
  const result = work();
  console.log(`${label}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
  return result;
}

try {
  const swamp = inventSwamp(topics, FILES_A_TOPIC, 0.2);
  const paths = swamp.map(({ file, content }) => writeIn(folder, `tree/${file}`, content));
  timed(`Reading ${swamp.length} files`, () => paths.map((path) => readFileSync(path).length));
  const command = ["dist/sluice.js", "swampiness", join(folder, "tree"), "--json", "--workspace", join(folder, "kept")];
  const measure = (): string => execFileSync(process.execPath, command, { encoding: "utf8", maxBuffer: 2 ** 28 });
  const { cleanliness, documents, tables, moves } = JSON.parse(timed("Measuring them", measure));
  timed("Measuring them again", measure);

  const homes = new Map(swamp.filter(({ folder, home }) => folder !== home).map(({ file, home }) => [file, home]));
  const right = moves.filter(({ file, to }: { file: string; to: string }) => homes.get(file) === to).length;
  console.log(`${topics} topics gave ${documents.clusters} clusters of documents and ${tables.clusters} of tables`);
  console.log(
    `Cleanliness ${cleanliness.toFixed(3)}, with ${(1 - homes.size / swamp.length).toFixed(3)} of the files at home`,
  );
  console.log(`${right} of ${moves.length} moves are right, of ${homes.size} strays`);
} finally {
  removeFolder(folder);
}
