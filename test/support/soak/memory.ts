import { execFileSync } from "node:child_process";
import type { TestStudio } from "../studio";

/** Each of the studio's lasting processes, with words from its command line. */
const PARTS = { "web server": "web-process", "studio's worker": "worker-process", "Temporal server": "start-dev" };

export type Part = keyof typeof PARTS;

/** Gives the function that samples resident memory, in MB. It throws if a process has ended, which would hide a leak. */
export function memorySampler(studio: TestStudio) {
  const all = studio.descendants();
  const pids = Object.entries(PARTS).map(([part, words]) => [
    part,
    all.find(({ command }) => command.includes(words))?.pid,
  ]);
  const residentMb = (pid: unknown) =>
    Number(execFileSync("ps", ["-o", "rss=", "-p", `${pid}`], { encoding: "utf8" })) / 1024;
  return () => Object.fromEntries(pids.map(([part, pid]) => [part, residentMb(pid)])) as Record<Part, number>;
}

/** By process: the median of each of so many equal stretches of the samples. Single ones swing with garbage collection. */
export function memoryTrend(samples: readonly Record<Part, number>[], stretches: number) {
  const length = samples.length / stretches;
  const median = (values: number[]) => Math.round(values.sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN);
  const trendOf = (part: Part) =>
    Array.from({ length: stretches }, (_, n) =>
      median(samples.slice(n * length, (n + 1) * length).map((each) => each[part])),
    );
  return (Object.keys(PARTS) as Part[]).map((part) => ({ part, megabytes: trendOf(part) }));
}
