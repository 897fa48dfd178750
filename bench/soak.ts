import { newFolder, removeFolder } from "@/test/support/folders";
import { memoryTrend } from "@/test/support/soak/memory";
import { soak } from "@/test/support/soak/soak";
import { TestStudio } from "@/test/support/studio";

// 200 runs on Temporal, 20 at a time, with a worker killed every few seconds. It fails on a wrong output, on anything
// that is left behind, or if memory creeps. An argument gives another number of runs.

const RUNS = Number(process.argv[2] ?? 200);
const STRETCHES = 5;
/** From the middle of the soak to its end. Before that, heaps and caches are still filling. */
const MOST_GROWTH = 0.1;

const folder = newFolder();
const studio = await TestStudio.start(folder, { temporal: true, args: ["--jobs", "0"] });
try {
  const start = performance.now();
  const seconds = (): number => Math.round((performance.now() - start) / 1000);
  const { faults, kills, restarts, leftovers, orphans, memory } = await soak(studio, {
    runs: RUNS,
    atOnce: 20,
    killEveryMs: 4000,
    onRunEnd(ended, killed) {
      if (ended % 20 === 0) console.error(`${ended} runs and ${killed} kills after ${seconds()} s`);
    },
  });
  console.log(`${RUNS} runs in ${seconds()} s; ${kills} workers killed; ${restarts} nodes started again`);
  console.log(`${faults.length} faults; ${orphans.length} orphaned processes; ${leftovers.length} files left behind`);
  for (const line of [...faults, ...leftovers]) console.log(`  ${line}`);
  if (faults.length + orphans.length + leftovers.length > 0) process.exitCode = 1;
  for (const { part, megabytes } of memoryTrend(memory, STRETCHES)) {
    const growth = Number(megabytes.at(-1)) / Number(megabytes[STRETCHES >> 1]) - 1;
    console.log(`The ${part}, by fifths: ${megabytes.join(", ")} MB; ${(100 * growth).toFixed(1)}% since the middle`);
    if (growth > MOST_GROWTH) process.exitCode = 1;
  }
} finally {
  await studio.stop();
  removeFolder(folder);
}
