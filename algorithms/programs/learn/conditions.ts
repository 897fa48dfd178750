import type { Cells, Condition, Example, Quantity, Test } from "../language";
import { finderOf } from "../patterns";
import { compileCondition, quantityIn } from "../run";
import { outlineOf, rowOutline } from "../shapes";
import { charactersOf } from "../steps";
import { cheapest, type Priced, patternsFor, priced } from "./task";

/** What it costs to send every unlabelled row another way than the examples that it looks like. */
const STRAY_COST = 3;
const MOST_PAIRED = 24;
const QUANTITIES: readonly (readonly [Quantity, number])[] = [
  ["number", 1.6],
  ["hour", 2.2],
  ["weekday", 2.4],
  ["month", 2.7],
  ["year", 2.7],
];
/** Where people draw a line, if the examples allow it. */
const NATURAL_LIMITS: Partial<Record<Quantity, readonly number[]>> = {
  number: [0, 1e3, 1e6, 1e9],
  hour: [12, 18, 6],
  weekday: [6],
  month: [7, 4, 10],
};

export interface Split {
  readonly inside: readonly Example[];
  readonly outside: readonly Example[];
  readonly rows: readonly Cells[];
  /** Set for a branch that writes a constant, where only what a text says is evidence, and not how it looks. */
  readonly byMeaning: boolean;
}

/** The least costly one or two conditions that hold for all the examples inside, and for none outside. */
export function learnConditions(split: Split): Priced<Condition[]> | undefined {
  const { inside, outside, rows, byMeaning } = split;
  const [within, without] = [inside, outside].map((some) => new Set(some.map(({ inputs }) => rowOutline(inputs))));
  const sided = rows.flatMap((cells) => {
    const outline = rowOutline(cells);
    return within?.has(outline) === without?.has(outline) ? [] : { cells, isInside: within?.has(outline) };
  });
  const fitting = (inside[0]?.inputs ?? [])
    .flatMap((_, column) => conditionsOn(split, column))
    .flatMap(({ item, cost }) => {
      const holds = compileCondition(item);
      if (!inside.every(({ inputs }) => holds(inputs))) return [];
      const admitted = outside.filter(({ inputs }) => holds(inputs));
      const strays = sided.filter(({ cells, isInside }) => holds(cells) !== isInside).length;
      return { item, admitted, cost: cost + (STRAY_COST * strays) / Math.max(sided.length, 1) };
    });
  const singles = fitting.filter(({ admitted }) => admitted.length === 0).map(({ item, cost }) => priced([item], cost));
  if (singles.length > 0 || byMeaning) return cheapest(singles, 1)[0];

  const helpful = cheapest(
    fitting.filter(({ admitted }) => admitted.length < outside.length),
    MOST_PAIRED,
  );
  const pairs = helpful.flatMap((one, index) =>
    helpful
      .slice(index + 1)
      .filter((other) => !other.admitted.some((example) => one.admitted.includes(example)))
      .map((other) => priced([one.item, other.item], one.cost + other.cost)),
  );
  return cheapest(pairs, 1)[0];
}

function conditionsOn({ inside, outside, rows, byMeaning }: Split, column: number): Priced<Condition>[] {
  const textsOf = (examples: readonly Example[]): string[] => examples.map(({ inputs }) => inputs[column] ?? "");
  const examples = [...inside, ...outside];
  const texts = textsOf(examples);
  const tests: Priced<Test>[] = [priced({ kind: "empty" }, 0.5), ...limitsBetween(textsOf(inside), textsOf(outside))];
  for (const { item: pattern, cost } of patternsFor({ examples, outputs: [], rows }, column)) {
    if (byMeaning && pattern.kind !== "text") continue;
    const counts = new Set(texts.map((text) => finderOf(pattern)(text, 12).length || 1));
    for (const times of counts.add(1))
      tests.push(priced({ kind: "holds", pattern, times }, cost + (times > 1 ? 1.8 : 1)));
    tests.push(priced({ kind: "starts", pattern }, cost + 1.1), priced({ kind: "ends", pattern }, cost + 1.3));
  }
  if (!byMeaning) {
    for (const text of texts) {
      tests.push(priced({ kind: "shape", shape: outlineOf(text) }, 2.2));
      tests.push(priced({ kind: "longer", than: charactersOf(text).length }, 2.8));
    }
    for (const digit of new Set(texts.flatMap((text) => text.match(/^\d/) ?? []))) {
      tests.push(priced({ kind: "starts", pattern: { kind: "text", text: digit } }, 3));
    }
  }
  return tests.flatMap(({ item: test, cost }) => [
    priced({ column, test, negated: false }, cost),
    ...(byMeaning ? [] : [priced({ column, test, negated: true }, cost + 0.3)]),
  ]);
}

/** For each quantity in which the texts inside all lie to one side of those outside, the roundest limit between them. */
function limitsBetween(inside: readonly string[], outside: readonly string[]): Priced<Test>[] {
  return QUANTITIES.flatMap(([of, usualCost]) => {
    const ours = inside.map((text) => quantityIn(text, of));
    const theirs = outside.map((text) => quantityIn(text, of)).filter((value) => !Number.isNaN(value));
    if (ours.some(Number.isNaN) || theirs.length === 0) return [];
    const isBelow = Math.max(...ours) < Math.min(...theirs);
    const [low, high] = isBelow ? [Math.max(...ours), Math.min(...theirs)] : [Math.max(...theirs), Math.min(...ours)];
    if (low >= high) return [];
    const limit = NATURAL_LIMITS[of]?.find((natural) => low < natural && natural <= high) ?? roundest(low, high);
    const isAmongWords = of === "number" && !inside.every((text) => /^\W*\d+([.,]\d+)*\W*$/.test(text));
    return priced({ kind: isBelow ? "below" : "at-least", of, limit }, usualCost + (isAmongWords ? 1.2 : 0));
  });
}

/** The number above `low`, and no more than `high`, that has the fewest figures. */
function roundest(low: number, high: number): number {
  for (let power = 15; power > -9; power--) {
    for (const step of [10 ** power, 10 ** power / 2]) {
      const limit = Number(((Math.floor(low / step) + 1) * step).toPrecision(15));
      if (limit > low && limit <= high) return limit;
    }
  }
  return high;
}
