import type { Job, PartBatch } from "@/core/job";
import type { Digest, Json } from "@/core/json";
import installed from "@/package.json";
import { unlessMissing } from "../atomic";
import { digestJson } from "../digest";
import { Roster } from "../fleet/roster";
import { withLease } from "../lease";
import type { Named, Part, RunContext, Workbench } from "../runner";
import { withDatabase } from "../session";
import type { Store } from "../store";
import { Suspension } from "./suspension";

/** The cache of one job's parts. */
export class PartCache {
  constructor(
    private readonly job: Job,
    private readonly store: Store,
  ) {}

  /** The results of all the calls: from the cache, made here if they are few, or else handed to the host in batches. */
  async results<Args extends Json, Result extends Json>(
    part: Part<Args, Result>,
    calls: readonly Args[],
    bench: Workbench,
  ): Promise<Result[]> {
    const name = this.qualified(part.name, part.version);
    const cached = await Promise.all(calls.map((args) => this.recall<Result>(name, args)));
    const missing = calls.filter((_, index) => !cached[index]);
    const isShared = part.share !== undefined && (await hasCompany(this.store));
    const batches = this.job.batch ? [] : batchesOf(part, missing, isShared);
    if (batches.length > 1) throw new Suspension({ batches, subPlans: [] });
    const complete = async (): Promise<Result[]> => {
      const results: Result[] = [];
      // Each result goes to disk while the next is made.
      let saving: Promise<unknown> = Promise.resolve();
      try {
        for (const [index, args] of calls.entries()) {
          bench.signal.throwIfAborted();
          const known = cached[index] ?? (await this.recall<Result>(name, args));
          const value = known ? known.value : await part.run(args, bench);
          results.push(value);
          if (known) continue;
          await saving;
          saving = this.remember(name, args, value);
          // A failure is thrown where it is next awaited.
          saving.catch(() => {});
        }
      } finally {
        await saving;
      }
      return results;
    };
    // Candidates that run side by side often make the same calls. One of them does the work, and the others find it.
    return missing.length === 0 ? complete() : withLease(this.store, this.key(name, calls), complete, bench.signal);
  }

  /** What the cache has of these calls, with nothing made. */
  async cached<Args extends Json, Result extends Json>(
    part: Named<Args, Result>,
    calls: readonly Args[],
  ): Promise<(Result | undefined)[]> {
    const name = this.qualified(part.name, part.version);
    return Promise.all(calls.map(async (args) => (await this.recall<Result>(name, args))?.value));
  }

  /** `make()`, or what it gave the last time that it was called under this name with these arguments. */
  async memoised<Result>(
    name: string,
    args: Json,
    make: () => Promise<Result>,
    isReusable: (value: Result) => boolean = () => true,
  ): Promise<Result> {
    const known = await this.recall<Result>(this.qualified(name), args);
    if (known) return known.value;
    const value = await make();
    return isReusable(value) ? this.remember(this.qualified(name), args, value) : value;
  }

  private async recall<Result>(name: string, args: Json): Promise<{ value: Result } | undefined> {
    return recalled(this.store, this.key(name, args));
  }

  private async remember<Result>(name: string, args: Json, value: Result): Promise<Result> {
    await this.store.remember(this.key(name, args), await this.store.putJson({ value }));
    return value;
  }

  /** A name with the code that it stands for: the node type's, or a shared part's own, in this release. */
  private qualified(name: string, version?: number): string {
    const { code } = this.job.recipe;
    return version === undefined ? `${name} ${code}` : code.replace(/^\S+/, `${name}@${version}`);
  }

  /** A forced step has keys of its own run's, so it finds only what that run has made. */
  private key(name: string, args: Json): Digest {
    return partKey(name, args, this.job.force ? this.job.run : null);
  }
}

/**
 * A runner's `parts`, for reading outside any run what runs have cached of a part with a version of its own.
 * A result that is not in the cache is made again, and not kept.
 */
export function cachedParts(store: Store): RunContext["parts"] {
  return async <Args extends Json, Result extends Json>(
    part: Part<Args, Result>,
    calls: readonly Args[],
  ): Promise<Result[]> => {
    const quiet = { signal: new AbortController().signal, log: (): void => {}, progress: (): void => {} };
    const name = `${part.name}@${part.version} ${installed.version}`;
    const results: Result[] = [];
    for (const args of calls) {
      const known = await recalled<Result>(store, partKey(name, args, null));
      results.push(
        known ? known.value : await withDatabase(store, (session) => part.run(args, { ...session, ...quiet })),
      );
    }
    return results;
  };
}

/** Whether a `sluice worker` has joined. Without one, a step has all the cores that there are to itself. */
export async function hasCompany(store: Store): Promise<boolean> {
  return (await new Roster(store).joined()).some(({ isStudio }) => !isStudio);
}

function batchesOf<Args extends Json>(part: Part<Args, Json>, calls: readonly Args[], isShared: boolean): PartBatch[] {
  const batches: Args[][] = [];
  let filled = 0;
  for (const args of calls) {
    const last = batches.at(-1);
    const fits = last && last.length < part.batchSize && filled < 1;
    if (fits) last.push(args);
    else batches.push([args]);
    filled = (fits ? filled : 0) + (isShared ? (part.share?.(args) ?? 0) : 0);
  }
  return batches.map((batch) => ({ part: part.name, calls: batch }));
}

function partKey(name: string, args: Json, run: string | null): Digest {
  return digestJson([name, args, run]);
}

async function recalled<Result>(store: Store, key: Digest): Promise<{ value: Result } | undefined> {
  const artifact = await store.recall(key);
  return artifact === undefined ? undefined : unlessMissing(store.getJson(artifact));
}
