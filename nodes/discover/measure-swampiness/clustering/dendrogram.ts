/** The distances between `size` points, row by row. */
export interface Distances {
  readonly size: number;
  readonly cells: Float32Array;
}

/** Two clusters, each named by one of its points, and how far apart they were. */
export interface Merge {
  readonly a: number;
  readonly b: number;
  readonly height: number;
}

export type Linkage = "complete" | "average";

/** Agglomerative clustering, by the nearest-neighbour chain. The merges come lowest first. */
export function agglomerate({ size, cells: given }: Distances, linkage: Linkage): Merge[] {
  const cells = given.slice();
  const members = new Int32Array(size).fill(1);
  const active = Array.from({ length: size }, (_, point) => point);
  const merges: Merge[] = [];
  const chain: number[] = [];

  function nearestTo(a: number, preferred: number | undefined): number {
    let [nearest, least] = preferred === undefined ? [-1, Infinity] : [preferred, cells[a * size + preferred] ?? 0];
    for (const other of active) {
      const distance = cells[a * size + other] ?? 0;
      if (distance < least && other !== a) [nearest, least] = [other, distance];
    }
    return nearest;
  }

  function absorb(a: number, b: number): void {
    const [inA, inB] = [members[a] ?? 0, members[b] ?? 0];
    active.splice(active.indexOf(b), 1);
    members[a] = inA + inB;
    for (const other of active) {
      const toA = cells[a * size + other] ?? 0;
      const toB = cells[b * size + other] ?? 0;
      const distance = linkage === "complete" ? Math.max(toA, toB) : (inA * toA + inB * toB) / (inA + inB);
      cells[a * size + other] = distance;
      cells[other * size + a] = distance;
    }
  }

  while (active.length > 1) {
    const a = chain.pop() ?? active[0] ?? 0;
    const b = nearestTo(a, chain.at(-1));
    if (b === chain.at(-1)) {
      chain.pop();
      merges.push({ a, b, height: cells[a * size + b] ?? 0 });
      absorb(a, b);
    } else chain.push(a, b);
  }
  return merges.sort((x, y) => x.height - y.height);
}

/** Each point's cluster, numbered from 0, when merging stops at this many. */
export function cut(merges: readonly Merge[], clusters: number): Int32Array {
  const parents = Int32Array.from({ length: merges.length + 1 }, (_, point) => point);
  function rootOf(point: number): number {
    let root = point;
    while (parents[root] !== root) root = parents[root] ?? 0;
    parents[point] = root;
    return root;
  }
  for (const { a, b } of merges.slice(0, parents.length - clusters)) parents[rootOf(b)] = rootOf(a);
  const numbers = new Map<number, number>();
  return parents.map((_, point) => {
    const root = rootOf(point);
    if (!numbers.has(root)) numbers.set(root, numbers.size);
    return numbers.get(root) ?? 0;
  });
}
