import { posix } from "node:path";
import { count } from "@/core/words";
import { frequencyDrop, headLength } from "./cleanliness";
import { folderOf } from "./crawl";
import type { ClusterSummary, Move } from "./report";
import type { Topic } from "./topics";

/** A folder, and how many of a cluster's files it holds. */
export type Holding = readonly [folder: string, files: number];

export interface Cluster extends Topic {
  readonly cluster: number;
  /** The fullest first. */
  readonly holdings: readonly Holding[];
}

/** A file is a stray only if the folder that it would go to has this many times as many of its like. */
const CLEAR_MAJORITY = 2;

export function holdingsOf(folders: readonly string[]): Holding[] {
  const counts = new Map<string, number>();
  for (const folder of folders) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

export function countsOf(holdings: readonly Holding[]): number[] {
  return holdings.map(([, files]) => files);
}

/** Finds where each topic's files lie, and numbers the clusters by how much they cost the score. */
export function locate(topics: readonly Topic[]): Cluster[] {
  return topics
    .map((topic) => {
      const holdings = holdingsOf(topic.files.map(folderOf));
      return { topic, holdings, cost: (1 - frequencyDrop(countsOf(holdings))) * topic.files.length };
    })
    .sort((a, b) => b.cost - a.cost || b.topic.files.length - a.topic.files.length)
    .map(({ topic, holdings }, index) => ({ ...topic, holdings, cluster: index + 1 }));
}

export function summarise({ cluster, kind, topic, files, holdings }: Cluster): ClusterSummary {
  const cleanliness = frequencyDrop(countsOf(holdings));
  return {
    cluster,
    kind,
    topic,
    files: files.length,
    folders: holdings.length,
    home: holdings[0]?.[0] ?? "",
    cleanliness,
  };
}

/** Sends each file outside its cluster's head to the nearest folder of the head. `taken` are the paths of all files. */
export function suggestMoves(clusters: readonly Cluster[], taken: readonly string[]): Move[] {
  const paths = new Set(taken.map((path) => path.toLowerCase()));
  return clusters.flatMap(({ cluster, topic, files, holdings }) => {
    const head = holdings.slice(0, headLength(countsOf(holdings)));
    const homes = new Map(
      holdings.slice(head.length).map(([folder, strays]) => {
        const fuller = head.filter(([, there]) => there >= CLEAR_MAJORITY * strays);
        return [folder, { strays, home: nearest(folder, fuller) }];
      }),
    );
    return files.flatMap((file) => {
      const { home, strays } = homes.get(folderOf(file)) ?? {};
      if (!home) return [];
      const [to, there] = home;
      const path = posix.join(to, posix.basename(file)).toLowerCase();
      const clash = paths.has(path) ? " Its name is taken there, so compare or rename it first." : "";
      paths.add(path);
      const reason = `That folder holds ${there.toLocaleString("en-US")} of ${count(files.length, "related file")}, and its own holds ${strays}.${clash}`;
      return { file, to, cluster, topic, reason };
    });
  });
}

/** The one whose path starts most like the folder's; among equals, the first. */
function nearest(folder: string, candidates: readonly Holding[]): Holding | undefined {
  const parts = folder.split("/");
  let [best, most] = [candidates[0], 0];
  for (const candidate of candidates) {
    const shared = [...candidate[0].split("/"), null].findIndex((part, depth) => part !== parts[depth]);
    if (shared > most) [best, most] = [candidate, shared];
  }
  return best;
}
