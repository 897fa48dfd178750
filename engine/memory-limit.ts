import { totalmem } from "node:os";

/** What a node may hold before DuckDB spills to disk: `SLUICE_MEMORY_MB`, or a quarter of the machine's memory. */
export function memoryLimitMb(): number {
  const available = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.floor(Number(process.env.SLUICE_MEMORY_MB) || available / 4 / 2 ** 20);
}
