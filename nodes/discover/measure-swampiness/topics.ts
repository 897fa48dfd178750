import { stemmer } from "stemmer";
import { digestText } from "@/engine/digest";
import { clusterHierarchically, type Method } from "./clustering/hierarchy";
import { kMeans } from "./clustering/k-means";
import type { Range } from "./clustering/silhouette";
import { asSet, heaviestTerms, unitVector, type Vector } from "./clustering/vectors";
import type { Content } from "./contents";
import type { FileKind } from "./report";

/** Files that are about the same thing. */
export interface Topic {
  readonly kind: FileKind;
  readonly topic: string;
  readonly files: readonly string[];
}

interface Treatment {
  /** What two spellings of a term have in common. */
  normalise(term: string): string;
  /** The points are TF-IDF vectors. */
  cluster(points: readonly Vector[], range: Range): Int32Array;
}

const COSINE: Method = { linkage: "average", ceiling: 0.95, similarity: (product) => product };
const JACCARD: Method = {
  linkage: "complete",
  ceiling: 0.7,
  similarity: (shared, a, b) => shared / (a.terms.length + b.terms.length - shared),
};

const TREATMENTS: Record<FileKind, Treatment> = {
  // Stemmed TF-IDF and k-means, which starts from a hierarchy as in Buckshot (Cutting et al.).
  document: {
    normalise: stemmer,
    cluster: (points, range) => kMeans(points, clusterHierarchically(points, COSINE, range)),
  },
  table: {
    normalise: (name) =>
      name
        .normalize("NFKC")
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]/gu, "") || name,
    cluster: (points, range) => clusterHierarchically(points.map(asSet), JACCARD, range),
  },
};

const TOPIC_TERMS = 4;

/** Clusters the files of one kind by their contents alone: where they lie has no say. */
export function findTopics(kind: FileKind, contents: ReadonlyMap<string, Content>, range: Range): Topic[] {
  const treatment = TREATMENTS[kind];
  const vocabulary = new Vocabulary(treatment.normalise);
  const alike = new Map<string, { counts: [number, number][]; files: string[] }>();
  for (const [file, { terms }] of inOrderOfContent(kind, contents)) {
    const counts = vocabulary.count(terms);
    const signature = digestText(String(kind === "table" ? counts.map(([term]) => term).sort() : counts));
    const group = alike.get(signature) ?? { counts, files: [] };
    if (group.files.push(file) === 1) alike.set(signature, group);
  }
  const groups = [...alike.values()];
  const rarity = rarityAmong(groups.map(({ counts }) => counts));
  const points = groups.map(({ counts }) =>
    unitVector(counts.map(([term, count]) => [term, (1 + Math.log(count)) * rarity(term)])),
  );

  const clusters: number[][] = [];
  for (const [place, label] of treatment.cluster(points, range).entries()) {
    clusters[label] ??= [];
    clusters[label].push(place);
  }
  return clusters.map((places) => {
    const telling = heaviestTerms(
      places.map((place) => points[place] as Vector),
      TOPIC_TERMS,
    );
    const topic = telling.map(([term]) => vocabulary.spellings[term]).join(", ");
    return { kind, topic, files: places.flatMap((place) => groups[place]?.files ?? []).sort() };
  });
}

/** As good as random, yet the same however the files are named. */
function inOrderOfContent(kind: FileKind, contents: ReadonlyMap<string, Content>): [string, Content][] {
  return [...contents]
    .filter(([, content]) => content.kind === kind)
    .map((entry) => ({ entry, digest: digestText(JSON.stringify(entry[1].terms)) }))
    .sort((a, b) => Number(a.digest > b.digest) - Number(a.digest < b.digest))
    .map(({ entry }) => entry);
}

/** Inverse document frequency. It is smoothed so that, among a few documents, a word that they share still counts. */
function rarityAmong(documents: readonly (readonly [number, number][])[]): (term: number) => number {
  const frequencies: number[] = [];
  for (const counts of documents) for (const [term] of counts) frequencies[term] = (frequencies[term] ?? 0) + 1;
  return (term) => Math.log((documents.length + 10) / ((frequencies[term] ?? 0) + 1));
}

/** Numbers terms, with one number for all the spellings of each. */
class Vocabulary {
  /** The first that was met, by number. */
  readonly spellings: string[] = [];
  private readonly bySpelling = new Map<string, number>();
  private readonly byTerm = new Map<string, number>();

  constructor(private readonly normalise: (spelling: string) => string) {}

  count(terms: Content["terms"]): [term: number, count: number][] {
    const counts = new Map<number, number>();
    for (const [spelling, count] of terms) {
      const term = this.bySpelling.get(spelling) ?? this.learn(spelling);
      counts.set(term, (counts.get(term) ?? 0) + count);
    }
    return [...counts];
  }

  private learn(spelling: string): number {
    const term = this.normalise(spelling);
    const number = this.byTerm.get(term) ?? this.spellings.push(spelling) - 1;
    this.byTerm.set(term, number);
    this.bySpelling.set(spelling, number);
    return number;
  }
}
