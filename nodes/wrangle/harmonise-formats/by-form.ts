import { grouped } from "@/algorithms/grouping";
import { memo } from "@/algorithms/memo";
import type { Form } from "@/algorithms/programs/forms";
import type { Piece } from "@/algorithms/programs/language";
import { SEPARATORS } from "@/algorithms/programs/learn/number-candidates";
import { writtenIn } from "@/algorithms/programs/moments";
import { numberReader, PLAIN_READING } from "@/algorithms/programs/numbers";
import { token } from "@/algorithms/programs/patterns";
import { compilePiece } from "@/algorithms/programs/run";
import { shareOf } from "@/algorithms/sums";
import { quotedList } from "@/core/words";
import type { Finding } from "./finding";
import type { Wanted } from "./wanted";

type Draft = { readonly pieces: Piece[]; admits(value: string): boolean; isPlausible?(value: string): boolean };

const WHOLE = { column: 0, steps: [] };
const ONE_NUMBER = /^\D*\d+(?:[.,' \u00a0\u202f]\d+)*\D*$/;
/** `<5`, `5+` and `(5)` say more than 5. */
const QUALIFIED =
  /[<>≤≥~±½¼¾]|\d\s*\+|\d-\s*$|\(\W*[\d.,]+\W*\)|\b(?:under|less than|more than|up to|at least|at most)\b/i;
const MULTIPLIED = /\d ?(?:k|bn|mn|thousand|million|billion)\b|\p{Sc} ?[\d.,]+ ?[mb]\b/iu;
const MEASURE =
  /\p{Sc}|%|\b(?:per \w+|usd|eur|gbp)\b|(?<=\d ?)(?:[kmc]?[glm]|lbs?|oz|mi|miles?|ft|feet|in|inch(?:es)?|yds?|p|pw|pcm|pa|[kmgt]b|ms|s|secs?|mins?|h|hrs?|(?:second|minute|hour|day|week|month|year|acre)s?|sq ?\w+|°\w)(?!\p{L})/giu;
/** A second unit in more than this share of the values shows that the column has no one unit. */
const STRAY_UNITS = 0.1;
/** How far beyond the known numbers, as a factor, one that is taken from among words may lie. */
const REACH = 10;
/** Of a reading that takes in every number, and puts most near the known ones. */
const FULL_MERIT = 5;

/**
 * Where no rows agree, the wanted form alone may say what to do: a value that holds one number, one date or the right
 * count of digits is written in that form. Gives a sentence where the values can be read in several ways.
 */
export function findByForm(
  all: readonly string[],
  misfits: readonly string[],
  wanted: Wanted,
): Finding | string | undefined {
  const draft = wanted.form && draftFor(wanted.form, all, misfits, wanted);
  if (!draft || typeof draft === "string") return draft;
  const parts = draft.pieces.map(compilePiece);
  const read = misfits.filter((value) => draft.admits(value) && parts.every((part) => part([value])));
  if (read.length === 0) return undefined;
  return {
    program: { lookups: [], branches: [{ when: [], pieces: draft.pieces }] },
    examples: read.length,
    from: "the form of the wanted values",
    validation: shareOf(read, draft.isPlausible ?? (() => true)),
    allows: (before) => !wanted.accepts(before) && draft.admits(before),
  };
}

function draftFor(
  form: Form,
  all: readonly string[],
  misfits: readonly string[],
  wanted: Wanted,
): Draft | string | undefined {
  switch (form.kind) {
    case "number":
      return numberDraft(form, all, misfits, wanted);
    case "moment":
      return momentDraft(form, all, misfits);
    case "template":
      return templateDraft(form.template);
    case "text":
      return undefined;
  }
}

function constant(text: string): Piece[] {
  return text ? [{ kind: "constant", text }] : [];
}

/** Those of some ways to read a column that read most of its values. */
function mostReading(pieces: readonly Piece[], values: readonly string[]): Piece[] {
  const shares = pieces.map(compilePiece).map((run) => shareOf(values, (value) => run([value]) !== ""));
  const best = Math.max(...shares);
  return pieces.filter((_, index) => shares[index] === best);
}

const unitOf = memo((value: string): string => {
  const measures = value.replace(MULTIPLIED, (text) => text.replace(/\p{L}+$/u, "")).match(MEASURE) ?? [];
  return measures
    .join(" ")
    .toLowerCase()
    .replace(/(?<=\w\w)s\b/g, "");
});

function numberDraft(
  form: Extract<Form, { kind: "number" }>,
  all: readonly string[],
  misfits: readonly string[],
  wanted: Wanted,
): Draft | string {
  const isSimple = (value: string): boolean => ONE_NUMBER.test(value) && !QUALIFIED.test(value);
  const simple = misfits.filter(isSimple);
  const units = [...grouped(simple.map(unitOf).filter(Boolean), String).values()].sort(
    (one, other) => other.length - one.length,
  );
  const [unit = "", second] = units.map(([name]) => name);
  if (second && (units[1]?.length ?? 0) > STRAY_UNITS * simple.length)
    return `Its numbers have several units, such as ${quotedList([unit, second])}.`;
  const wantedUnit = (form.prefix + form.suffix).trim();
  if (unit && wantedUnit && unit !== wantedUnit)
    return `Its numbers are in "${unit}", and the wanted ones in "${wantedUnit}".`;

  const shorthand = simple.some((value) => MULTIPLIED.test(value));
  const readings = SEPARATORS.map(({ item }) => ({ ...PLAIN_READING, ...item, shorthand }));
  const known = wanted.sample.map(numberReader(form.reading)).filter(Number.isFinite).map(Math.abs);
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const isNear = (number: number, reach: number): boolean =>
    known.length === 0 ||
    ((least < 10 || Math.abs(number) >= least / reach) && Math.abs(number) <= Math.max(most, 1) * reach);
  // A reading must take in the whole of each number. Between `1,234` as 1234 and as 1.234, the known numbers decide.
  const numbers = all.filter(isSimple);
  const readsAll = (reading: (typeof readings)[number]): ((value: string) => boolean) => {
    const [first, next] = [numberReader(reading), numberReader({ ...reading, nth: 2 })];
    return (value) => !Number.isNaN(first(value)) && (!/\d[^\d.,]\d/.test(value) || Number.isNaN(next(value)));
  };
  const meritOf = (reading: (typeof readings)[number]): number => {
    const read = numberReader(reading);
    return (
      4 * shareOf(numbers, readsAll(reading)) + Math.round(shareOf(numbers, (value) => isNear(read(value), REACH)))
    );
  };
  const reading = firstOfBest(readings, meritOf, FULL_MERIT) ?? PLAIN_READING;
  const [read, isRead] = [numberReader(reading), readsAll(reading)];
  return {
    pieces: [
      ...constant(form.prefix),
      { kind: "number", ...WHOLE, reading, calculation: {}, format: form.format },
      ...constant(form.suffix),
    ],
    admits: (value) =>
      isSimple(value) && isRead(value) && ["", unit].includes(unitOf(value)) && (shorthand || !MULTIPLIED.test(value)),
    isPlausible: (value) => !/[\p{L}%]/u.test(value) || isNear(read(value), REACH),
  };
}

/** The first item with the highest merit. None is weighed after one that has `most`. */
function firstOfBest<Item>(items: readonly Item[], meritOf: (item: Item) => number, most: number): Item | undefined {
  let best: { item: Item; merit: number } | undefined;
  for (const item of items) {
    const merit = meritOf(item);
    if (!best || merit > best.merit) best = { item, merit };
    if (merit === most) break;
  }
  return best?.item;
}

function momentDraft(
  { format }: Extract<Form, { kind: "moment" }>,
  all: readonly string[],
  misfits: readonly string[],
): Draft | string | undefined {
  const pieces = (["dmy", "mdy", "ymd"] as const).map(
    (order): Piece => ({ kind: "moment", ...WHOLE, reading: writtenIn(order), adjustment: null, format, style: null }),
  );
  const [piece, ...rivals] = mostReading(pieces, all);
  if (!piece) return undefined;
  const run = compilePiece(piece);
  // The year comes first only where nothing else reads as many.
  const rival = rivals.find((other) => other !== pieces[2]);
  const runRival = rival ? compilePiece(rival) : run;
  const twofold = misfits.find((value) => runRival([value]) !== run([value]));
  if (twofold) return `Nothing shows whether the day or the month comes first in "${twofold}".`;
  // A time of day would be lost in a date, and a second date in any form.
  const keepsTime = format.includes("mm");
  return {
    pieces: [piece],
    admits: (value) =>
      (keepsTime || !/[1-9]\d?:\d\d|:\d?[1-9]/.test(value)) &&
      (value.match(/\d+/g)?.length ?? 0) <= (value.includes(":") ? 9 : 3),
  };
}

function templateDraft(template: string): Draft {
  let end = 0;
  const pieces = (template.match(/9+|[^9]+/g) ?? []).flatMap((run): Piece[] => {
    if (!run.startsWith("9")) return constant(run);
    end += run.length;
    const digits = { kind: "join", pattern: token("digits"), glue: "", reversed: false } as const;
    return [{ kind: "text", column: 0, steps: [digits, { kind: "slice", start: end - run.length, end }] }];
  });
  return { pieces, admits: (value) => !/\p{L}/u.test(value) && value.replace(/\D/g, "").length === end };
}
