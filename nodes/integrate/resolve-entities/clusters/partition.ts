import type { Records } from "../records/records";

const END = -1;

/** Records in clusters that can merge. A cluster is named by one of its records. */
export class Partition {
  readonly clusterOf: Int32Array;
  readonly sizes: Int32Array;
  private readonly next: Int32Array;
  /** A second chain through each cluster, of only its records from duplicate-free sources. */
  private readonly firstFree: Int32Array;
  private readonly nextFree: Int32Array;
  /** For a cluster, the records that must stay out of it. */
  private readonly barred = new Map<number, number[]>();

  constructor(private readonly records: Pick<Records, "count" | "sources" | "sourceOf">) {
    const { count, sources } = records;
    this.clusterOf = new Int32Array(count);
    for (let record = 0; record < count; record++) this.clusterOf[record] = record;
    this.sizes = new Int32Array(count).fill(1);
    this.next = new Int32Array(count).fill(END);
    this.nextFree = new Int32Array(count).fill(END);
    this.firstFree = this.clusterOf.slice();
    for (const { from, to, duplicateFree } of sources) if (!duplicateFree) this.firstFree.fill(END, from, to);
  }

  find(record: number): number {
    return this.clusterOf[record] ?? END;
  }

  size(cluster: number): number {
    return this.sizes[cluster] ?? 0;
  }

  members(cluster: number): number[] {
    const members: number[] = [];
    for (let record = cluster; record !== END; record = this.next[record] ?? END) members.push(record);
    return members;
  }

  keepApart(a: number, b: number): void {
    for (const [record, other] of [
      [a, b],
      [b, a],
    ] as const) {
      const barred = this.barred.get(this.find(record));
      if (barred) barred.push(other);
      else this.barred.set(this.find(record), [other]);
    }
  }

  /** Whether a record of the one cluster must stay apart from a record of the other. */
  areApart(a: number, b: number): boolean {
    return this.barred.size > 0 && (this.barred.get(a)?.some((record) => this.find(record) === b) ?? false);
  }

  /** Whether the clusters of two records are one, or could become one. */
  mayJoin(x: number, y: number): boolean {
    const a = this.find(x);
    const b = this.find(y);
    return a === b || !(this.shareFreeSource(a, b) || this.areApart(a, b));
  }

  /** Whether both clusters have a record from the same duplicate-free source. */
  private shareFreeSource(a: number, b: number): boolean {
    const { firstFree, nextFree } = this;
    const { sourceOf } = this.records;
    for (let x = firstFree[a] ?? END; x !== END; x = nextFree[x] ?? END) {
      for (let y = firstFree[b] ?? END; y !== END; y = nextFree[y] ?? END) if (sourceOf[x] === sourceOf[y]) return true;
    }
    return false;
  }

  /** Merges the clusters of two records. */
  join(x: number, y: number): void {
    const a = this.find(x);
    const b = this.find(y);
    if (a === b) return;
    const kept = this.size(a) >= this.size(b) ? a : b;
    const gone = a + b - kept;
    const { next, firstFree, nextFree } = this;
    let last = gone;
    for (let record = gone; record !== END; record = next[record] ?? END) {
      this.clusterOf[record] = kept;
      last = record;
    }
    next[last] = next[kept] ?? END;
    next[kept] = gone;
    for (let record = firstFree[gone] ?? END, following = END; record !== END; record = following) {
      following = nextFree[record] ?? END;
      nextFree[record] = firstFree[kept] ?? END;
      firstFree[kept] = record;
    }
    this.sizes[kept] = this.size(kept) + this.size(gone);
    const barred = this.barred.size > 0 ? this.barred.get(gone) : undefined;
    if (barred) this.barred.set(kept, barred.concat(this.barred.get(kept) ?? []));
  }
}
