import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fitLogistic } from "@/algorithms/logistic";
import { slips } from "@/algorithms/slips";
import { agglomerate } from "@/nodes/integrate/resolve-entities/clusters/agglomerate";
import { Partition } from "@/nodes/integrate/resolve-entities/clusters/partition";
import { learnCorrection } from "@/nodes/integrate/resolve-entities/matchers/correction";
import { amongRivals } from "@/nodes/integrate/resolve-entities/matchers/rivals";
import { noMatcher } from "@/nodes/integrate/resolve-entities/matchers/rules";
import { Normaliser } from "@/nodes/integrate/resolve-entities/records/normalise";
import { inferRole } from "@/nodes/integrate/resolve-entities/records/roles";
import { estimateAccuracy } from "@/nodes/integrate/resolve-entities/review/estimate";
import type { Role } from "@/nodes/integrate/resolve-entities/settings";

function normalised(role: Role, cell: string) {
  const normaliser = new Normaliser(role);
  const bytes = Buffer.from(cell);
  return normaliser.chars.slice(0, normaliser.read(bytes, 0, bytes.length));
}

const distance = (a: Uint16Array, b: Uint16Array) => slips(a, 0, a.length, b, 0, b.length);

test("the bit-parallel edit distance agrees with the textbook table", () => {
  const text = fc.uint16Array({ min: 1, max: 3, maxLength: 32, size: "max" });
  fc.assert(
    fc.property(text, text, (a, b) => {
      const table = Array.from({ length: a.length + 1 }, (_, i) =>
        Array.from({ length: b.length + 1 }, (_, j) => i + j),
      );
      for (let i = 1; i <= a.length; i++) {
        for (let j = 1; j <= b.length; j++) {
          const swap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? table[i - 2][j - 2] + 1 : 99;
          table[i][j] = Math.min(
            table[i - 1][j] + 1,
            table[i][j - 1] + 1,
            table[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
            swap,
          );
        }
      }
      expect(distance(a, b)).toBe(table[a.length][b.length]);
    }),
    { numRuns: 500 },
  );
});

test.each([
  ["Иванов", "ИВАНОВА"],
  ["山田太郎", "山田次郎"],
  ["𠮷田", "吉田"],
  ["김민준", "김민수"],
])("%s and %s are one character apart", (a, b) => {
  expect(distance(normalised("name", a), normalised("name", b))).toBe(1);
});

test.each([
  ["name", "  O’Brien-Große, Zoë ", "obrien grosse zoe"],
  ["name", "K&#246;nig &amp; Co", "konig co"],
  ["title", "Cordless phone, KX-TG9/B (two-line)", "cordless phone kxtg9b two line"],
  ["phone", "+44 (0)7700 900-123", "700900123"],
  ["postcode", "ab1 2cd", "ab12cd"],
  ["date", "12/25/2020", "20201225"],
  ["date", "Dec 5, 2020", "20201205"],
  ["number", "1.299,50 €", "1299.5"],
  ["number", "$1,299.50", "1299.5"],
] as const)("a %s written %j is read as %j", (role, cell, expected) => {
  expect(String.fromCharCode(...normalised(role, cell))).toBe(expected);
});

test.each([
  ["email", ["a@example.org", "b@example.net"]],
  ["date", ["1999-01-31", "3 May 2001"]],
  ["phone", ["(212) 555-0100", "0113 496 0000"]],
  ["address", ["12 Mill Lane", "7a High Street"]],
  ["number", ["$4.99", "$120"]],
  ["code", ["AB-1234", "ZX-9"]],
  ["person-name", ["Ada Quill", "Bram J Tolley"]],
  ["name", ["Quill & Sons", "Tolley Ltd"]],
  ["title", ["On the keeping of bees in towns"]],
  ["long-text", ["word ".repeat(40)]],
])("a column of %s is known by its cells alone", (role, cells) => {
  expect(inferRole("column 1", cells)).toBe(role);
});

function table(count: number, freeUpTo = 0) {
  const sources = [
    { name: "free", from: 0, to: freeUpTo, duplicateFree: true, distinct: true },
    { name: "rest", from: freeUpTo, to: count, duplicateFree: false, distinct: false },
  ];
  return {
    count,
    fields: [],
    sources,
    sourceOf: Int32Array.from({ length: count }, (_, record) => Number(record >= freeUpTo)),
  };
}

function complete(count: number, bitsBetween: (a: number, b: number) => number) {
  const pairs = Array.from({ length: count }, (_, b) => Array.from({ length: b }, (_, a) => [a, b])).flat();
  return {
    left: Int32Array.from(pairs, ([a]) => a),
    right: Int32Array.from(pairs, ([, b]) => b),
    bits: Float32Array.from(pairs, ([a, b]) => bitsBetween(a, b)),
    bitsBetween,
    ofGroups: 0,
    bitsAsWholes: (these, those) =>
      these.flatMap((a) => those.map((b) => bitsBetween(a, b))).reduce((x, y) => x + y) / (these.length * those.length),
  };
}

/** Each record's label, replaced by the first record that has it. */
const canonical = (labels: ArrayLike<number>) => Array.from(labels, (label) => Array.from(labels).indexOf(label));

describe("clustering", () => {
  const count = 14;
  const record = fc.nat(count - 1);
  const edges = fc.array(fc.tuple(record, record), { maxLength: 14 });
  const among = (list: number[][], a: number, b: number) =>
    list.some(([x, y]) => (x === a && y === b) || (x === b && y === a));

  function components(list: number[][]) {
    let labels = Array.from({ length: count }, (_, index) => index);
    for (const [a, b] of list) labels = labels.map((label, _, all) => (label === all[a] ? all[b] : label));
    return canonical(labels);
  }

  test("gives the connected components of a random graph when nothing speaks against them", () => {
    fc.assert(
      fc.property(edges, (list) => {
        const wanted = components(list);
        const links = complete(count, (a, b) => (wanted[a] === wanted[b] ? 9 : -12));
        const sparse = {
          ...links,
          bits: links.bits.map((bits, pair) => (among(list, links.left[pair], links.right[pair]) ? bits : -12)),
        };
        expect(canonical(agglomerate(table(count), sparse, [], 0).partition.clusterOf)).toEqual(wanted);
      }),
    );
  });

  test("is not led by one bad pair, however strong, to fuse two entities", () => {
    fc.assert(
      fc.property(fc.integer({ min: 3, max: count - 3 }), record, record, (cut, x, y) => {
        const bad = [[x % cut, cut + (y % (count - cut))]];
        const links = complete(count, (a, b) => (among(bad, a, b) ? 60 : a < cut === b < cut ? 15 : -15));
        const { partition } = agglomerate(table(count), links, [], 0);
        const others = [...Array(count).keys()].filter((other) => !bad[0].includes(other));
        expect(canonical(others.map((other) => partition.find(other)))).toEqual(
          canonical(others.map((other) => Number(other < cut))),
        );
      }),
    );
  });

  test("keeps every constraint on random graphs, or reports it", () => {
    const verdicts = fc.array(
      fc.record({ a: record, b: record, match: fc.boolean() }).filter(({ a, b }) => a !== b),
      { maxLength: 8 },
    );
    fc.assert(
      fc.property(edges, verdicts, fc.nat(6), (list, decided, free) => {
        const links = complete(count, (a, b) => (among(list, a, b) ? 20 : ((a * b) % 5) - 1));
        const { partition, contradictions } = agglomerate(table(count, free), links, decided, 0);
        for (const verdict of decided) {
          const reported = contradictions.some((contradiction) => contradiction.verdict === verdict);
          expect(partition.find(verdict.a) === partition.find(verdict.b)).toBe(verdict.match && !reported);
        }
        expect(new Set(partition.clusterOf.subarray(0, free)).size).toBe(free);
      }),
    );
  });
});

test("rivals for one seat share its probability exactly", () => {
  const pairs = { left: Int32Array.of(0, 1), right: Int32Array.of(2, 2) };
  const odds = [...amongRivals(table(3, 2), pairs, Float32Array.of(3, 1))].map((bits) => 2 ** bits);
  expect(odds[0]).toBeCloseTo(8 / (1 + 2));
  expect(odds[1]).toBeCloseTo(2 / (1 + 8));
});

test("logistic regression recovers a planted line", () => {
  const examples = [-3, -1, 0, 1, 2, 4].map((x) => ({
    features: Float64Array.of(1, x),
    offset: 0,
    target: 1 / (1 + 2 ** (1 - 2 * x)),
    weight: 100,
  }));
  const [bias, slope] = fitLogistic(examples, [100, 100]);
  expect(bias).toBeCloseTo(-1, 1);
  expect(slope).toBeCloseTo(2, 1);
});

describe("answers", () => {
  function learn(count: number, answer: { match: boolean; bits: number; attestation: number }) {
    const left = Int32Array.from({ length: count }, (_, pair) => 2 * pair);
    const pairs = { left, right: left.map((record) => record + 1), levels: new Uint8Array(0) };
    return learnCorrection(noMatcher, pairs, Array(count).fill(answer)).correction;
  }

  test("that the model expected leave it as it is", () => {
    expect(learn(5, { match: false, bits: -3, attestation: 0.5 })).toEqual({ bias: 0, slopes: [], ofGroups: 0 });
  });

  test("about large groups do not cut off stray records", () => {
    const { bias, ofGroups } = learn(15, { match: false, bits: 1, attestation: 1 });
    expect(ofGroups).toBeLessThan(-3);
    expect(bias).toBe(0);
  });

  test("settle what the doubtful merges are worth", () => {
    const partition = new Partition({ count: 200, sources: [], sourceOf: new Int32Array(0) });
    for (let record = 0; record < 200; record += 2) partition.join(record, record + 1);
    const doubts = [{ a: 0, b: 1, bits: 3, pairs: 40, merged: true }];
    const after = (count: number, match: boolean) =>
      estimateAccuracy({ partition, doubts, answers: Array(count).fill({ match, bits: 3, attestation: 0 }) }).precision;
    expect(after(0, true).low).toBeLessThan(0.8);
    expect(after(0, true).high).toBeGreaterThan(0.98);
    expect(after(30, true).low).toBeGreaterThan(0.92);
    expect(after(30, false).high).toBeLessThan(0.7);
  });

  test("about single records move the line", () => {
    expect(learn(15, { match: true, bits: -1, attestation: 0 }).bias).toBeGreaterThan(2);
  });
});
