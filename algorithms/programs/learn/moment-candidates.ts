import { grouped } from "../../grouping";
import { adjusted, FIELDS, type Moment } from "../calendar";
import type { Adjustment, Field, MomentFormat, MomentPiece, MomentReading, Source } from "../language";
import { readMoment } from "../moments";
import { CASES } from "../steps";
import { type Candidate, cheapest, type Priced, priced, type Selection, type Task } from "./task";

const PIECE_COST = 2.9;

const READINGS: readonly Priced<MomentReading>[] = [
  ...(["dmy", "mdy", "us-slashes", "ymd"] as const).flatMap((order, rank) =>
    [69, 50, 30, 0, 100].map((pivot, turn) =>
      priced<MomentReading>({ kind: "written", order, pivot }, 0.1 * rank + 0.45 * turn),
    ),
  ),
  ...(["unix", "serial", "month", "year-month", "year-day", "clock", "hour"] as const).map((kind) =>
    priced<MomentReading>({ kind }, 1.5),
  ),
];

const ADJUSTMENTS: readonly Priced<Adjustment>[] = [
  ...[60, 30, 15, 10, 5, 120, 180, 240, 360, 20, 1].flatMap((step, rank) =>
    (
      [
        ["down", 0, 0],
        ["nearest", 0, 0.1],
        ["up", 0, 0.6],
        ["down", step, 0.4],
        ["down", step - 1, 0.8],
      ] as const
    ).map(([direction, add, cost]) =>
      priced<Adjustment>({ kind: "minutes", direction, step, add }, 1.5 + 0.05 * rank + cost),
    ),
  ),
  ...Array.from({ length: 25 }, (_, index) => 60 * (index - 12))
    .concat(30, 330)
    .map((add) => priced<Adjustment>({ kind: "minutes", direction: "down", step: 0, add }, add === 60 ? 2 : 3)),
  ...(["week", "sunday-week", "month", "quarter"] as const).flatMap((period, rank) =>
    (
      [
        [false, 0],
        [true, -1],
        [true, 0],
      ] as const
    ).map(([next, add], turn) =>
      priced<Adjustment>({ kind: "period", period, next, add }, 1.5 + 0.1 * rank + 0.2 * turn),
    ),
  ),
  priced({ kind: "period", period: "week", next: false, add: 4 }, 2.4),
  ...[1, -1, 3, -3, 6, -6, 9, 12].map((add) => priced<Adjustment>({ kind: "months", add }, 2.7)),
  ...[1, -1, 7, -7, 14, 28, 30, 60, 90].map((add) => priced<Adjustment>({ kind: "days", add }, 2.8)),
];

/** The fields and their costs, by unit. A format has at most one field of each unit. */
const UNITS: readonly Readonly<Partial<Record<Field, number>>>[] = [
  { YYYY: 0.15, YY: 0.4, GGGG: 0.7 },
  { Q: 1, Qo: 0.8, half: 2, unix: 0.5 },
  { MMMM: 0.15, MMM: 0.16, MM: 0.3, M: 0.4, Mi: 1.8 },
  { WW: 1.2, W: 1.25, w: 1.5 },
  { DD: 0.3, D: 0.35, Do: 0.2, DDDD: 1.5, DDD: 1.5 },
  { dddd: 0.2, ddd: 0.2, dd: 1, E: 2.2, e: 2.3 },
  { HH: 0.3, H: 0.4, h: 0.45, hh: 0.5, kk: 1.2, k: 1.3, hours: 1.5 },
  { mm: 0.3, m: 0.9, minutes: 1.5 },
  { ss: 0.4, seconds: 1.5 },
  { A: 0.1, a: 0.1, "A.M.": 0.1, "a.m.": 0.1, P: 0.8, p: 0.8 },
];
const FIELD_FACTS = new Map(
  UNITS.flatMap((costs, unit) => Object.entries(costs).map(([field, cost]) => [field as Field, { unit, cost }])),
);
const GAP = /^(?:[^\p{L}\d]{0,3}(?:of |at |the |[TQWHh年月日](?=\d))?)/u;
const MOST_FORMATS = 400;

interface Operand extends Priced<Source & { reading: MomentReading }> {
  readonly moments: readonly Moment[];
}

interface Written {
  readonly format: MomentFormat;
  readonly texts: readonly string[];
}

function operandsOf(selections: readonly Selection[]): Operand[][] {
  const operands = selections.flatMap(({ texts, sources: [source] }) => {
    if (!source) return [];
    const readings = source.item.steps.length === 0 ? READINGS : READINGS.filter(({ cost }) => cost < 0.15);
    return readings.flatMap(({ item: reading, cost }) => {
      if (!readMoment(texts[0] ?? "", reading)) return [];
      const moments = texts.flatMap((text) => readMoment(text, reading) ?? []);
      return moments.length < texts.length
        ? []
        : { item: { ...source.item, reading }, cost: source.cost + cost, moments };
    });
  });
  const groups = grouped(cheapest(operands, operands.length), ({ moments }) => JSON.stringify(moments));
  return [...groups.values()].slice(0, 8).map((alike) => alike.slice(0, 3));
}

/** Pieces that read a date or a time, perhaps move it to the edge of a band, and write it as the outputs do. */
export function momentCandidates({ outputs }: Task, selections: readonly Selection[]): Candidate[] {
  const styles: MomentPiece["style"][] = [null];
  if (/\p{Lu}{3}/u.test(outputs[0] ?? "")) styles.push("upper");
  if (/(?<!\p{L})\p{Ll}{3}/u.test(outputs[0] ?? "")) styles.push("lower");

  return operandsOf(selections).flatMap((alike, rank) => {
    const moments = alike[0]?.moments ?? [];
    const adjustments = [priced(null, 0), ...(rank < 4 ? ADJUSTMENTS : [])];
    return adjustments.flatMap(({ item: adjustment, cost }) => {
      const moved = adjustment ? moments.map((moment) => adjusted(moment, adjustment)) : moments;
      return styles.flatMap((style) => {
        const fields = fieldsIn(outputs, moved, style);
        // An adjustment or a style is worth its cost only in a format that shows its effect.
        const telling = [...fields].filter(([field, texts]) =>
          moments.some((moment, at) => FIELDS[field](moment) !== texts[at]),
        );
        const isPlain = !adjustment && !style;
        if (!isPlain && telling.length === 0) return [];
        return formatsOf(outputs, fields)
          .filter(({ format }) => isPlain || telling.some(([field]) => format.includes(field)))
          .flatMap(({ format, texts }) =>
            alike.map(
              (operand): Candidate => ({
                item: { kind: "moment", ...operand.item, adjustment, format, style },
                cost: PIECE_COST + operand.cost + cost + formatCost(format) + (style ? 0.4 : 0),
                texts,
                family: familyOf(adjustment),
              }),
            ),
          );
      });
    });
  });
}

function familyOf(adjustment: Adjustment | null): string | undefined {
  if (adjustment?.kind === "minutes") return `${adjustment.direction} ${adjustment.step} minutes`;
  return adjustment?.kind === "period" ? adjustment.period : undefined;
}

/** The fields that are somewhere in every output, with their texts. */
function fieldsIn(
  outputs: readonly string[],
  moments: readonly Moment[],
  style: MomentPiece["style"],
): Map<Field, string[]> {
  const fields = new Map<Field, string[]>();
  for (const field of FIELD_FACTS.keys()) {
    const texts: string[] = [];
    for (const moment of moments) {
      const text = style ? CASES[style](FIELDS[field](moment)) : FIELDS[field](moment);
      if (!text || !outputs[texts.length]?.includes(text)) break;
      texts.push(text);
    }
    if (texts.length === moments.length) fields.set(field, texts);
  }
  return fields;
}

/** Every run of fields and the gaps between them that is somewhere in every output. */
function formatsOf(outputs: readonly string[], fields: ReadonlyMap<Field, readonly string[]>): Written[] {
  const lead = outputs[0] ?? "";
  const found: Written[] = [];
  function extend({ format, texts }: Written, gap: string, units: readonly number[]): void {
    for (const [field, parts] of fields) {
      const unit = FIELD_FACTS.get(field)?.unit ?? 0;
      if (units.includes(unit) || found.length >= MOST_FORMATS) continue;
      const longer = parts.map((part, example) => (texts[example] ?? "") + gap + part);
      if (!longer.every((text, example) => outputs[example]?.includes(text))) continue;
      const written = { format: [...format, ...(gap ? [{ text: gap }] : []), field], texts: longer };
      found.push(written);
      const gaps = lead
        .split(longer[0] ?? "")
        .slice(1)
        .map((rest) => GAP.exec(rest)?.[0] ?? "");
      for (const next of new Set(gaps)) extend(written, next, [...units, unit]);
    }
  }
  extend({ format: [], texts: [] }, "", []);
  return found;
}

/** People pad both day and month or neither, write "5 May" rather than "05 May", and pair twelve hours with AM or PM. */
function formatCost(format: MomentFormat): number {
  const has = (...fields: Field[]): boolean => fields.some((field) => format.includes(field));
  let cost = format.reduce((sum, item) => sum + (typeof item === "string" ? (FIELD_FACTS.get(item)?.cost ?? 0) : 0), 0);
  if ((has("MM") && has("D")) || (has("M") && has("DD"))) cost += 0.3;
  if (has("MMMM") && has("DD")) cost += 0.1;
  if (has("A", "a", "A.M.", "a.m.", "P", "p") && has("HH", "H")) cost += 0.5;
  if (has("W", "WW") && has("YYYY")) cost += 0.7;
  return cost;
}
