import { expect, onTestFinished, test } from "vitest";
import { testFolder } from "../support/folders";
import { memoryTrend } from "../support/soak/memory";
import { soak } from "../support/soak/soak";
import { TestStudio } from "../support/studio";

// `bench/soak.ts` at a small size. It is too short to show a slow creep of memory, and catches only a gross one.
test("every run ends with the right output while workers are killed, and nothing is left behind", {
  timeout: 600_000,
}, async () => {
  const studio = await TestStudio.start(testFolder(), { temporal: true, args: ["--jobs", "0"] });
  onTestFinished(() => studio.stop());
  const { kills, restarts, memory, ...wrongs } = await soak(studio, {
    runs: 10,
    atOnce: 10,
    killEveryMs: 2000,
    mostKills: 4,
  });
  expect(wrongs).toEqual({ faults: [], leftovers: [], orphans: [] });
  expect(kills).toBeGreaterThan(1);
  expect(restarts).toBeGreaterThan(0);
  for (const { part, megabytes } of memoryTrend(memory, 2)) expect(megabytes[1] - megabytes[0], part).toBeLessThan(100);
});
