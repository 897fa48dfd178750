import { stat } from "node:fs/promises";
import { interruption } from "../processes/interruption";
import { chosenWorkspace } from "../workspace";
import { backUp } from "./back-up";
import { restore } from "./restore";

interface Options {
  readonly workspace?: string;
}

/** Lets Ctrl-C remove what is half written. */
function unlessInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stopped = new AbortController();
  interruption().then(() => stopped.abort());
  return work(stopped.signal).catch((error: unknown) => {
    throw stopped.signal.aborted ? new Error("Interrupted. Nothing was written.") : error;
  });
}

export async function backupCommand(file: string, options: Options): Promise<void> {
  const workspace = await chosenWorkspace(options.workspace);
  await unlessInterrupted((signal) => backUp(workspace, file, signal));
  const megabytes = ((await stat(file)).size / 1e6).toFixed(1);
  console.log(
    `Backed up ${workspace.root} to "${file}" (${megabytes} MB). It holds tokens and passwords: keep it private.`,
  );
}

export async function restoreCommand(file: string, options: Options): Promise<void> {
  const workspace = await chosenWorkspace(options.workspace);
  const { madeAt } = await unlessInterrupted((signal) => restore(file, workspace, signal));
  console.log(`Restored the backup of ${madeAt} to ${workspace.root}.`);
}
