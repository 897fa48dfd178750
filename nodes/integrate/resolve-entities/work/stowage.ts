import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { isTypedArray } from "node:util/types";
import { shared } from "@/algorithms/shared-arrays";
import type { Digest, Json } from "@/core/json";
import type { Session } from "@/engine/session";
import { type ChunkFile, readArrays, writeArrays } from "../pairs/files";

/** The arrays that dictionaries, blocks and vectors are made of. */
type Numbers = Int8Array | Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;

/** Takes files and typed arrays to the store and back. */
export class Stowage {
  private readonly digests = new WeakMap<object, Digest>();

  constructor(private readonly session: Pick<Session, "artifacts" | "scratch">) {}

  /** Has `write` make a file, and stores it. */
  async file<Result>(write: (file: string) => Promise<Result>): Promise<{ digest: Digest; result: Result }> {
    const file = join(this.session.scratch, randomUUID());
    const result = await write(file);
    return { digest: await this.session.artifacts.adopt(file), result };
  }

  /** A stored chunk, with paths in place of its digests. */
  locate(chunk: ChunkFile): ChunkFile {
    const { artifacts } = this.session;
    const { file, description } = chunk;
    return { ...chunk, file: artifacts.path(file), description: description && artifacts.path(description) };
  }

  /** Plain data, with a digest in place of each typed array. No array is written twice, so none may change afterwards. */
  async put(value: object): Promise<Json> {
    const fresh = new Set<object>();
    JSON.stringify(value, (_, item) => {
      if (!isTypedArray(item)) return item;
      if (!this.digests.has(item)) fresh.add(item);
    });
    await Promise.all(
      [...fresh].map(async (array) => {
        const { digest } = await this.file(async (file) => writeArrays(file, array));
        this.digests.set(array, digest);
      }),
    );
    return JSON.parse(
      JSON.stringify(value, (_, item) => (isTypedArray(item) ? { array: this.digests.get(item) } : item)),
    );
  }

  /** What `put` was given, with its arrays in shared memory. A null stands for undefined. */
  get<Value>(stowed: Json): Value {
    return JSON.parse(JSON.stringify(stowed), (_, item) => (item?.array ? this.read(item.array) : (item ?? undefined)));
  }

  private read(digest: Digest): Numbers {
    const stored = readArrays<Numbers>(this.session.artifacts.path(digest));
    const array = shared<Numbers>(stored.constructor as typeof Int8Array, stored.length);
    array.set(stored);
    this.digests.set(array, digest);
    return array;
  }
}
