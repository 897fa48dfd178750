import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/core/errors";

/** A chore that fails is reported once, and tried again. */
export async function repeat(everyMs: number, signal: AbortSignal, chore: () => Promise<void>): Promise<void> {
  let lastFault = "";
  while (!signal.aborted) {
    const fault = await chore().then(() => "", messageOf);
    if (fault && fault !== lastFault && !signal.aborted) console.error(`Worker: ${fault}`);
    lastFault = fault;
    await sleep(everyMs);
  }
}
