import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readTextIfPresent, writeAside } from "../atomic";
import type { Store } from "../store";
import type { HostConfig } from "../studio-config";

/** The code that a process would run a job with. Results are cached by recipe, so all workers must have the same. */
export interface Code {
  readonly release: string;
  readonly plugIns: readonly { readonly name: string; readonly edition: string }[];
}

/** What a studio leaves in its store, so that a worker which sees nothing else can join it. */
export interface Invitation {
  /** Every release keeps this field as it is, so that any worker can tell that it is the wrong one. */
  readonly code: Code;
  readonly host: HostConfig;
  /** The name of the studio's machine. */
  readonly machine: string;
  readonly payloadKey: string;
}

function fileIn(store: Store): string {
  return join(store.folder("fleet"), "invitation.json");
}

export function invite(store: Store, invitation: Invitation): Promise<void> {
  return writeAside(fileIn(store), (draft) => writeFile(draft, JSON.stringify(invitation), { mode: 0o600 }));
}

export async function readInvitation(store: Store): Promise<Invitation | undefined> {
  const text = await readTextIfPresent(fileIn(store));
  return text === undefined ? undefined : JSON.parse(text);
}
