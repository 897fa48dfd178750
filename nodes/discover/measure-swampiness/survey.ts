import { sumOf } from "@/algorithms/sums";
import { cleanliness } from "./cleanliness";
import { type FoundFile, folderOf, typeOf } from "./crawl";
import type { Excerpt, FileKind, KindScore, Move, Patch, Share, SwampReport, Unreadable } from "./report";
import { type Cluster, countsOf, holdingsOf, summarise } from "./scatter";

const MOST_LISTED = 200;
const MOST_TYPES = 12;
/** Past this many patches, the treemap shows the deepest folders as part of their parents. */
const MOST_PATCHES = 4000;

const SIZES = [
  ["Under 10 kB", 1e4],
  ["10 to 100 kB", 1e5],
  ["100 kB to 1 MB", 1e6],
  ["1 to 10 MB", 1e7],
  ["10 to 100 MB", 1e8],
  ["100 MB or more", Infinity],
] as const;

export interface Findings {
  readonly files: readonly FoundFile[];
  readonly clusters: readonly Cluster[];
  readonly moves: readonly Move[];
  readonly unreadable: readonly Unreadable[];
}

export function survey({ files, clusters, moves, unreadable }: Findings): SwampReport {
  const destinations = new Map(moves.map(({ file, to }) => [file, to]));
  const afterMoves = clusters.map((cluster) =>
    countsOf(holdingsOf(cluster.files.map((file) => destinations.get(file) ?? folderOf(file)))),
  );
  return {
    cleanliness: scoreOf(clusters),
    cleanlinessAfterMoves: cleanliness(afterMoves),
    files: files.length,
    folders: new Set(files.map(({ file }) => folderOf(file))).size,
    bytes: sumOf(files.map(({ bytes }) => bytes)),
    documents: kindScore("document", clusters),
    tables: kindScore("table", clusters),
    byType: byType(files),
    bySize: SIZES.map(([name, below], index) =>
      shareOf(
        name,
        files.filter(({ bytes }) => bytes < below && bytes >= (SIZES[index - 1]?.[1] ?? 0)),
      ),
    ),
    treemap: treemap(clusters),
    clusters: excerpt(clusters.map(summarise)),
    moves: excerpt(moves),
    unreadable: excerpt(unreadable),
  };
}

function scoreOf(clusters: readonly Cluster[]): number | null {
  return cleanliness(clusters.map(({ holdings }) => countsOf(holdings)));
}

function kindScore(kind: FileKind, all: readonly Cluster[]): KindScore {
  const clusters = all.filter((cluster) => cluster.kind === kind);
  return {
    files: sumOf(clusters.map(({ files }) => files.length)),
    clusters: clusters.length,
    cleanliness: scoreOf(clusters),
  };
}

function excerpt<Item>(items: readonly Item[]): Excerpt<Item> {
  return { first: items.slice(0, MOST_LISTED), count: items.length };
}

function shareOf(name: string, files: readonly FoundFile[]): Share {
  return { name, files: files.length, bytes: sumOf(files.map(({ bytes }) => bytes)) };
}

function byType(files: readonly FoundFile[]): Share[] {
  const types = files.map(({ file }) => typeOf(file));
  const commonest = holdingsOf(types)
    .slice(0, MOST_TYPES)
    .map(([type]) => type);
  const shares = commonest.map((type) =>
    shareOf(
      type ? `.${type}` : "No extension",
      files.filter((_, index) => types[index] === type),
    ),
  );
  const others = files.filter((_, index) => !commonest.includes(types[index] ?? ""));
  return others.length > 0 ? [...shares, shareOf("Others", others)] : shares;
}

function treemap(clusters: readonly Cluster[]): Patch[] {
  let patches = merged(
    clusters.flatMap(({ cluster, holdings }) =>
      holdings.map(([folder, files]) => ({ folder, cluster: cluster <= MOST_LISTED ? cluster : null, files })),
    ),
  );
  const deepest = patches.reduce((most, { folder }) => Math.max(most, folder.split("/").length), 0);
  for (let depth = deepest - 1; depth > 0 && patches.length > MOST_PATCHES; depth--) {
    patches = merged(patches.map((patch) => ({ ...patch, folder: patch.folder.split("/", depth).join("/") })));
  }
  if (patches.length <= MOST_PATCHES) return patches;
  // Even the top folders are too many to draw. Those with the fewest files go together.
  const bySize = patches.toSorted((a, b) => b.files - a.files);
  return merged(bySize.map((patch, rank) => (rank < MOST_PATCHES ? patch : { ...patch, folder: "Other folders" })));
}

function merged(patches: readonly Patch[]): Patch[] {
  const byPlace = new Map<string, Patch>();
  for (const patch of patches) {
    const place = `${patch.cluster} ${patch.folder}`;
    byPlace.set(place, { ...patch, files: patch.files + (byPlace.get(place)?.files ?? 0) });
  }
  return [...byPlace.values()];
}
