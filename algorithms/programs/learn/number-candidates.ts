import { grouped } from "../../grouping";
import {
  ANY_DECIMALS,
  type Calculation,
  type NumberFormat,
  type NumberReading,
  type Separators,
  type Source,
} from "../language";
import { calculate, numberReader, writeNumber } from "../numbers";
import { type Candidate, cheapest, foundIn, nthCost, type Priced, priced, type Selection, type Task } from "./task";

const PIECE_COST = 3.2;

export const SEPARATORS: readonly Priced<Separators>[] = [
  priced({ group: ",", decimal: "." }, 0),
  priced({ group: ".", decimal: "," }, 0.3),
  priced({ group: " ", decimal: "," }, 0.5),
  priced({ group: " ", decimal: "." }, 0.6),
  priced({ group: "'", decimal: "." }, 0.7),
];

const READINGS: readonly Priced<NumberReading>[] = SEPARATORS.flatMap(({ item, cost }) =>
  [1, -1, 2, 3]
    .map((nth) => priced({ ...item, nth, shorthand: false }, cost + nthCost(nth)))
    .concat(priced({ ...item, nth: 1, shorthand: true }, cost + 0.4)),
);

const SCALES = [
  100,
  0.01,
  1e-3,
  1e3,
  1e-6,
  1e6,
  1e-9,
  10,
  0.1,
  -1,
  60,
  1 / 60,
  3600,
  1 / 3600,
  12,
  1 / 12,
  2 ** -10,
  2 ** -20,
];
const STEPS = [
  1, 10, 100, 1000, 5, 50, 0.5, 25, 20, 500, 1e4, 0.1, 0.25, 0.05, 0.01, 15, 2, 200, 250, 30, 5000, 1e5, 2000, 2500,
  25e3, 5e4, 1e6,
];

function roundings(step: number, cost: number): Priced<Calculation>[] {
  const unit = Number.isInteger(step) ? 1 : 0.01;
  const ends = { down: new Set([step, step - unit, 1, step - 0.01]), up: new Set([-step, unit - step]) };
  return [
    priced({ round: { direction: "nearest", step } }, cost),
    priced({ round: { direction: "even", step } }, cost + 1.5),
    priced({ round: { direction: "inward", step } }, cost + 0.8),
    ...(["down", "up"] as const).flatMap((direction) => [
      priced({ round: { direction, step } }, cost + 0.2),
      ...[...ends[direction]].filter(Boolean).map((add) => priced({ round: { direction, step }, add }, cost + 1.2)),
    ]),
  ];
}

const SCIENTIFIC = /\d(?:\.(\d{1,15}))?([eE])[-+](\d+)/;
const WHOLE = { direction: "down", step: 1 } as const;

const CALCULATIONS: readonly Priced<Calculation>[] = [
  priced({}, 0),
  ...STEPS.flatMap((step, rank) => roundings(step, 1 + 0.03 * rank)),
  ...SCALES.flatMap((scale, rank) => [
    priced({ scale }, 1 + 0.08 * rank),
    priced({ scale, round: WHOLE }, 1.6 + 0.08 * rank),
    priced({ scale, round: { ...WHOLE, direction: "up" } }, 2.4 + 0.08 * rank),
  ]),
  ...[1e-3, 1e-6, 100].flatMap((scale) =>
    [1, 5, 10, 25, 50, 100, 0.5].flatMap((step) =>
      roundings(step, 2.2).map(({ item, cost }) => priced({ ...item, scale }, cost)),
    ),
  ),
  ...[1, 2, 3, 4].map((figures) => priced({ figures }, 2.2)),
  ...[60, 12, 24].map((modulo) => priced({ modulo }, 2)),
  priced({ scale: 1 / 60, round: WHOLE, modulo: 60 }, 2.8),
  priced({ scale: 60, modulo: 60 }, 3),
];

/** The formats that the numbers in the outputs could be in. */
function formatsFor(outputs: readonly string[]): Priced<NumberFormat>[] {
  const groups = ["", ...foundIn(outputs, /(?<=\d)[,. '\u00a0\u202f](?=\d{3}(?!\d))/g)];
  const points = new Set([".", ...foundIn(outputs, /(?<=\d),(?=\d)/g)]);
  const widths = new Set([1, ...foundIn(outputs, /(?<![\d.,])0\d+/g).map(({ length }) => length)]);
  const seen = [...new Set(foundIn(outputs, /(?<=\d[.,])\d{1,8}(?!\d)/g).map(({ length }) => length))];
  const decimals: [least: number, most: number, cost: number][] = [
    [0, ANY_DECIMALS, 0],
    [0, 0, 0.3],
    ...seen.flatMap((places): [number, number, number][] => [
      [places, places, -0.05],
      [0, places, 0.5],
      [places, ANY_DECIMALS, 0.6],
      ...(places > 1 ? [[1, places, 0.8] satisfies [number, number, number]] : []),
    ]),
  ];
  const formats = groups.flatMap((group) =>
    [...points]
      .filter((decimal) => decimal !== group)
      .flatMap((decimal) =>
        [...widths].flatMap((width) =>
          decimals.map(([leastDecimals, mostDecimals, cost]) =>
            priced(
              { group, decimal, width, leastDecimals, mostDecimals, ordinal: false },
              cost + (group ? 0.1 : 0) + (decimal === "." ? 0 : 0.2) + (width > 1 ? 0.3 : 0),
            ),
          ),
        ),
      ),
  );
  const ordinal = { group: "", decimal: ".", width: 1, leastDecimals: 0, mostDecimals: 0, ordinal: true };
  const [, fraction = "", letter, power = ""] = SCIENTIFIC.exec(outputs[0] ?? "") ?? [];
  const scientific = letter
    ? [
        {
          ...ordinal,
          ordinal: false,
          leastDecimals: fraction.length,
          mostDecimals: fraction.length,
          exponent: { letter, width: power.length },
        },
      ]
    : [];
  return [...cheapest(formats, 60), ...[ordinal, ...scientific].map((format) => priced<NumberFormat>(format, 0.3))];
}

/** Every number that a stretch of an output could stand for, without its sign. */
function numbersIn(output: string): number[] {
  const runs = foundIn([output], /\d+(?:[.,' \u00a0\u202f]\d+)*/g).concat(
    foundIn([output], /\d+(?:[.,]\d+)*/g),
    foundIn([output], /\d+/g),
  );
  return runs.flatMap((run) => [run.replace(/\D/g, ""), run.replace(/\D(?=.*\D)/g, "").replace(/\D/, ".")].map(Number));
}

interface Operand extends Priced<Source & { reading: NumberReading }> {
  readonly values: readonly number[];
}

/** The numbers in the selections, grouped by their values on the examples. */
function operandsOf(selections: readonly Selection[]): Operand[][] {
  const operands = selections.flatMap(({ texts, sources: [source] }) => {
    if (!source || !texts.every((text) => /\d/.test(text))) return [];
    const readings =
      source.item.steps.length === 0 ? READINGS : READINGS.filter(({ item }) => Math.abs(item.nth) === 1);
    return readings.flatMap(({ item: reading, cost }) => {
      const values = texts.map(numberReader(reading));
      return values.some(Number.isNaN) ? [] : { item: { ...source.item, reading }, cost: source.cost + cost, values };
    });
  });
  const groups = grouped(cheapest(operands, operands.length), ({ values }) => values.join());
  return [...groups.values()].slice(0, 10).map((alike) => alike.slice(0, 4));
}

/** Pieces that read a number, scale, round or band it, and write it as the outputs do. */
export function numberCandidates({ outputs }: Task, selections: readonly Selection[]): Candidate[] {
  if (!outputs.every((output) => /\d/.test(output))) return [];
  const formats = formatsFor(outputs);
  const targets = outputs.map(numbersIn);
  const isNear = (value: number, example: number): boolean =>
    SCIENTIFIC.test(outputs[example] ?? "") ||
    (targets[example]?.some((target) => Math.abs(Math.abs(value) - target) <= 0.5001) ?? false);

  const calculations = [...CALCULATIONS, ...stepsIn(outputs).flatMap((step) => roundings(step, 2))];
  const isOneNumber = outputs.every((output) => /^\D*[\d.,]+\D*$/.test(output));

  const candidates: Candidate[] = [];
  for (const alike of operandsOf(selections)) {
    const values = alike[0]?.values ?? [];
    for (const { item: calculation, cost } of [...calculations, ...(isOneNumber ? offsetsFor(values, targets) : [])]) {
      const results = values.map((value) => calculate(value, calculation));
      if (!results.every(isNear)) continue;
      if (cost > 0 && results.every((result, example) => result === values[example])) continue;
      const fitting = formats.flatMap((format) => {
        const texts = results.map((result) => writeNumber(result, format.item));
        return texts.every((text, example) => text && outputs[example]?.includes(text)) ? { ...format, texts } : [];
      });
      for (const { item: format, cost: formatCost, texts } of fitting) {
        for (const operand of alike) {
          candidates.push({
            item: { kind: "number", ...operand.item, calculation, format },
            cost: PIECE_COST + operand.cost + cost + formatCost,
            texts,
            family: calculation.round && `${calculation.round.direction} ${calculation.round.step}`,
          });
        }
      }
    }
  }
  return candidates;
}

/** Unusual steps that the outputs suggest: the width of a band, and the greatest common divisor of their numbers. */
function stepsIn(outputs: readonly string[]): number[] {
  const thousandths = outputs.map((output) =>
    (output.match(/\d+(?:\.\d+)?/g) ?? []).map((text) => Math.round(1000 * Number(text))),
  );
  const divisor = (one: number, other: number): number => (other > 0 ? divisor(other, one % other) : one);
  const [low = 0, high = 0] = thousandths[0] ?? [];
  const common = thousandths.map(([first = 0]) => first).reduce(divisor, 0);
  const steps = [high - low, high - low + 1000, ...(outputs.length > 1 ? [common, common / 2, common / 3] : [])];
  return [...new Set(steps.filter((step) => step > 0 && Number.isInteger(step)).map((step) => step / 1000))].filter(
    (step) => !STEPS.includes(step),
  );
}

/** A constant to add, to multiply by or to round from explains any single example, so it needs two that differ. */
function offsetsFor(values: readonly number[], targets: readonly (readonly number[])[]): Priced<Calculation>[] {
  const [value = 0] = values;
  if (new Set(values).size < 2) return [];
  return [...new Set(targets[0])].flatMap((target) => [
    priced({ add: Number((target - value).toFixed(6)) }, 3),
    ...STEPS.slice(0, 10).flatMap((step) => {
      const origin = Number((target % step).toFixed(6));
      if (origin === 0 || Math.abs(target - value) > step) return [];
      return (["nearest", "down", "up"] as const).map((direction) =>
        priced({ round: { direction, step, origin } }, 3.2),
      );
    }),
    ...(value && target ? [2, 3, 4, 6] : []).map((figures) =>
      priced({ scale: Number((target / value).toPrecision(figures)) }, 3 + figures / 4),
    ),
  ]);
}
