import type { Job } from "@/core/job";
import type { Json } from "@/core/json";
import { unlessMissing } from "../atomic";
import { digestJson } from "../digest";
import type { Memo } from "../runner";
import type { Store } from "../store";

/** A node's memo is a cache entry under its own name, which each run overwrites. A forced run starts without it. */
export function memoFor(job: Job, store: Store): Memo {
  const key = digestJson(["memo", job.project, job.step.id, job.recipe.code]);
  return {
    async recall<Note extends Json>(): Promise<Note | undefined> {
      const artifact = job.force ? undefined : await store.recall(key);
      return artifact === undefined ? undefined : unlessMissing(store.getJson<Note>(artifact));
    },
    leave: async (note) => store.remember(key, await store.putJson(note)),
  };
}
