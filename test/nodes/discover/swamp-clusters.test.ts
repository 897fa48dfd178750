import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cleanliness, frequencyDrop } from "@/nodes/discover/measure-swampiness/cleanliness";
import { agglomerate } from "@/nodes/discover/measure-swampiness/clustering/dendrogram";
import { clusterHierarchically } from "@/nodes/discover/measure-swampiness/clustering/hierarchy";
import { kMeans } from "@/nodes/discover/measure-swampiness/clustering/k-means";
import { silhouette } from "@/nodes/discover/measure-swampiness/clustering/silhouette";
import { unitVector } from "@/nodes/discover/measure-swampiness/clustering/vectors";
import { commonWords } from "@/nodes/discover/measure-swampiness/documents";
import { countsOf, locate, suggestMoves } from "@/nodes/discover/measure-swampiness/scatter";
import { findTopics } from "@/nodes/discover/measure-swampiness/topics";
import { Dice } from "@/scripts/example-people";
import { inventDocument, inventHeader, wordFor } from "../../support/swamp";

const ANY = { fewest: 1, most: Infinity };

test.each([
  [[8, 1, 1], 0.8],
  [[10, 10], 0.5],
  [[10, 10, 1], 0],
  [[5, 4, 1, 1], 0.11145],
  [[1, 4, 1, 5], 0.11145],
  [[7], 1],
])("the frequency drop of %j is %f", (counts, drop) => {
  expect(frequencyDrop(counts)).toBeCloseTo(drop, 5);
});

test.each([
  { tree: "binary tree of height 5", branches: 2, height: 5, scores: [1, 0.806, 0.619, 0.42, 0.227, 0.093] },
  { tree: "6-ary tree of height 2", branches: 6, height: 2, scores: [1, 0.792, 0.593, 0.451, 0.225, 0.106] },
])("the published $tree scores as published, as more of its files are moved", ({ branches, height, scores }) => {
  const dice = new Dice(1);
  const leaves = branches ** height;
  const leaf = (number: number) => [...number.toString(branches).padStart(height, "0")].join("/");
  for (const [step, published] of scores.entries()) {
    const contents = new Map(
      Array.from({ length: leaves * 40 }, (_, serial) => ({ serial, turn: dice.next() }))
        .sort((a, b) => a.turn - b.turn)
        .map(({ serial }, turn) => {
          const own = Math.floor(serial / 40);
          const folder = leaf(turn < (step / 5) * leaves * 40 ? dice.between(0, leaves - 1) : own);
          const terms = commonWords(`${wordFor(own)} `.repeat(serial % 2 ? 1 : 30));
          return [`${folder}/${serial}`, { kind: serial % 2 ? "table" : "document", terms }];
        }),
    );
    const clusters = locate([...findTopics("document", contents, ANY), ...findTopics("table", contents, ANY)]);
    expect(clusters).toHaveLength(2 * leaves);
    expect(Math.abs(cleanliness(clusters.map(({ holdings }) => countsOf(holdings))) - published)).toBeLessThan(0.05);
  }
});

describe.each([
  ["document", (dice, topic) => commonWords(inventDocument(dice, topic).join(" "))],
  ["table", (dice, topic) => inventHeader(dice, topic).map((name) => [name, 1])],
])("clusters of %ss", (kind, invent) => {
  function planted(sizes: number[]) {
    const dice = new Dice(3);
    return new Map(
      sizes.flatMap((size, topic) =>
        Array.from({ length: size }, (_, serial) => [`${topic}/${serial}`, { kind, terms: invent(dice, topic) }]),
      ),
    );
  }
  const foldersOf = (topics) =>
    topics.map(({ files }) => [...new Set(files.map((file) => file.split("/")[0]))].join()).sort();

  test.each([[[30, 30]], [[60, 25, 12, 12, 8, 5, 3]], [[4, 3, 3]]])("recover planted topics of sizes %j", (sizes) => {
    expect(foldersOf(findTopics(kind, planted(sizes), ANY))).toEqual(sizes.map((_, topic) => String(topic)));
  });

  test("keep within the range that is asked for", () => {
    const contents = planted([10, 10, 10, 10, 10]);
    expect(findTopics(kind, contents, { fewest: 1, most: 3 })).toHaveLength(3);
    expect(findTopics(kind, contents, { fewest: 8, most: 8 })).toHaveLength(8);
  });
});

test("forms of one word count as one", () => {
  const texts = [
    "invoices were connected",
    "an invoice for the connection",
    "gardening and planting",
    "a garden of plants",
  ];
  const contents = new Map(texts.map((text, serial) => [`${serial}`, { kind: "document", terms: commonWords(text) }]));
  expect(
    findTopics("document", contents, ANY)
      .map(({ files }) => files.join())
      .sort(),
  ).toEqual(["0,1", "2,3"]);
});

test("points beyond the sample join its clusters, or make their own, up to the most allowed", () => {
  const topics = Array.from({ length: 60 }, (_, place) => (place < 30 ? place % 3 : place % 6));
  const points = topics.map((topic, place) =>
    unitVector([
      [topic, 2],
      [100 + place, 1],
    ]),
  );
  const method = { linkage: "average", ceiling: 0.9, similarity: (product) => product };
  const labels = clusterHierarchically(points, method, ANY, 12);
  expect([new Set(labels).size, new Set(topics.map((topic, place) => `${topic} ${labels[place]}`)).size]).toEqual([
    6, 6,
  ]);
  expect(new Set(clusterHierarchically(points, method, { fewest: 1, most: 4 }, 12)).size).toBe(4);
});

test("k-means moves a point to the nearer centroid", () => {
  const points = [0, 0, 0, 1, 1, 1].map((topic, place) =>
    unitVector([
      [topic, 3],
      [10 + place, 1],
    ]),
  );
  expect([...kMeans(points, Int32Array.of(0, 0, 1, 1, 1, 1))]).toEqual([0, 0, 0, 1, 1, 1]);
});

const onLine = (places: number[]) => ({
  size: places.length,
  cells: Float32Array.from(places.flatMap((a) => places.map((b) => Math.abs(a - b)))),
});

test("the silhouette of two pairs on a line is as worked by hand", () => {
  const expected = (0.45 / 0.55 + 0.35 / 0.45) / 2;
  expect(silhouette(onLine([0, 0.1, 0.5, 0.6]), Int32Array.of(0, 0, 1, 1), 2)).toBeCloseTo(expected, 5);
});

test.each(["complete", "average"])("%s linkage merges at the heights that merging the nearest pair does", (linkage) => {
  fc.assert(
    fc.property(fc.integer(), fc.integer({ min: 1, max: 12 }), (seed, size) => {
      const dice = new Dice(seed);
      const places = Array.from({ length: size }, () => dice.next());
      const apart = (a: number[], b: number[]) => {
        const all = a.flatMap((x) => b.map((y) => Math.abs(x - y)));
        return linkage === "complete" ? Math.max(...all) : all.reduce((x, y) => x + y) / all.length;
      };
      const heights = [];
      for (let groups = places.map((place) => [place]); groups.length > 1; ) {
        const pairs = groups.flatMap((a, index) => groups.slice(0, index).map((b) => ({ a, b, height: apart(a, b) })));
        const [{ a, b, height }] = pairs.sort((x, y) => x.height - y.height);
        groups = [...groups.filter((group) => group !== a && group !== b), [...a, ...b]];
        heights.push(expect.closeTo(height, 5));
      }
      expect(agglomerate(onLine(places), linkage).map(({ height }) => height)).toEqual(heights);
    }),
  );
});

test("a stray goes to the nearest folder of the head, and folders of like size are left alone", () => {
  const filesIn = (counts: Record<string, number>) =>
    Object.entries(counts).flatMap(([folder, files]) =>
      Array.from({ length: files }, (_, serial) => `${folder}/${serial}.csv`),
    );
  const movesFor = (files: string[]) => suggestMoves(locate([{ kind: "table", topic: "sales", files }]), files);
  expect(movesFor(filesIn({ "north/sales": 6, "south/sales": 5, "south/misc": 1 }))).toMatchObject([
    {
      file: "south/misc/0.csv",
      to: "south/sales",
      reason: expect.stringMatching(/5 of 12 related files.+name is taken/),
    },
  ]);
  expect(movesFor(filesIn({ 2023: 12, 2024: 9 }))).toEqual([]);
});
