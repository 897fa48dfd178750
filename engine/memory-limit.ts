import { totalmem } from "node:os";

export const JOBS_AT_ONCE = 4;

/**
 * What a node may hold before DuckDB spills to disk: `SLUICE_MEMORY_MB`, or a quarter of the machine's memory, or its
 * share where more than four run at once.
 */
export function memoryLimitMb(jobsAtOnce = JOBS_AT_ONCE): number {
  const available = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.floor(Number(process.env.SLUICE_MEMORY_MB) || available / Math.max(JOBS_AT_ONCE, jobsAtOnce) / 2 ** 20);
}
