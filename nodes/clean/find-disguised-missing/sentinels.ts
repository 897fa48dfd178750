import type { Census, Point } from "./census";
import { figure, type Verdict } from "./finding";
import { namesAnAmount } from "./names";

/** With fewer distinct values beside it, nothing can be said to lie apart from them. */
const LEAST_OTHERS = 4;
/** How many neighbours show how common a value should be. */
const NEIGHBOURS = 5;
/** From here on, a real value is seldom a code by chance. */
const LONG_CODE = 900;

/** The days that programs and databases put where they have no date. */
const EPOCHS = [
  "0001-01-01",
  "1753-01-01",
  "1800-01-01",
  "1899-12-30",
  "1899-12-31",
  "1900-01-01",
  "1901-01-01",
  "1904-01-01",
  "1969-12-31",
  "1970-01-01",
];
const ENDS_OF_TIME = /^(2099|2999|3000|4712|9999)-(01-01|12-31)$|^9999-/;
const INTEGER_LIMITS = [255, 32767, 32768, 65535, 2147483647, 2147483648, 4294967295];

export type PointVerdict = Verdict & { readonly point: Point };

/**
 * The codes for "missing" among numbers or dates: values such as 999, -1 or 1900-01-01 that lie apart from the others,
 * or pile up where the others thin out. Codes come in sets, such as 998 and 999, so each is judged against what is
 * left once all of them have been peeled off the ends.
 */
export function findSentinels({ column, kind, scale }: Census): PointVerdict[] {
  const isCode = kind === "date" ? isEpoch : isNumberCode;
  const first = scale.findIndex(({ at }) => !isCode(at));
  const last = scale.findLastIndex(({ at }) => !isCode(at));
  const body = scale.slice(first, last + 1);
  if (first < 0 || body.length < (kind === "date" ? 1 : 2)) return [];
  const ends = [...scale.slice(0, first), ...scale.slice(last + 1)].flatMap((point) => {
    const verdict = kind === "date" ? judgeDate(point, body) : judgeNumber(point, body, column);
    return verdict ? { ...verdict, point } : [];
  });
  return [...ends, ...(kind === "date" ? epochsWithin(body) : farPiles(body))];
}

/** -1, nines (99, 999.9, -9999), the codes beside them (998, 7777), and the limits of integer types. */
function isNumberCode(at: number): boolean {
  const digits = String(Math.abs(at));
  return at === -1 || /^(9+(\.9+)?|9+[678]|8{2,}|7{2,})$/.test(digits) || INTEGER_LIMITS.includes(Math.abs(at));
}

function dayOf(at: number): string {
  return new Date(at * 86_400_000).toISOString().slice(0, 10);
}

function isEpoch(at: number): boolean {
  return EPOCHS.includes(dayOf(at)) || ENDS_OF_TIME.test(dayOf(at));
}

/** How a value beyond one end of the body stands to it. */
function standing(
  { at, count }: Point,
  body: readonly Point[],
): { least: number; most: number; gap: number; pile: number } {
  const [least = 0, most = 0] = [body[0]?.at, body.at(-1)?.at];
  const near = at < least ? body.slice(0, NEIGHBOURS) : body.slice(-NEIGHBOURS);
  const pile = count / Math.max(...near.map((point) => point.count));
  return { least, most, gap: at < least ? least - at : at - most, pile };
}

function judgeNumber(point: Point, body: readonly Point[], column: string): Verdict | undefined {
  const { at, count } = point;
  const { least, most, gap, pile } = standing(point, body);
  const others = `the other values lie between ${figure(least)} and ${figure(most)}`;
  const apart = gap / (most - least);
  const isLong = Math.abs(at) >= 77;
  if (at < 0 && least >= 0) {
    // Beside 0, 1, 2 and so on, -1 may just be the next value down.
    const continues = !isLong && gap <= 1 && (pile < 3 || body.length < LEAST_OTHERS);
    if (continues || (!isLong && body.length < LEAST_OTHERS)) return undefined;
    return {
      confidence: isLong || (count >= 2 && !(at === -1 && namesAnAmount(column))) ? 0.95 : 0.6,
      evidence: `It is a usual code for "missing", and negative, while ${others}.`,
    };
  }
  if (at >= 0 && at < least) return undefined;
  // Prices end in nines.
  if (body.filter((each) => /9$/.test(String(each.at))).length >= Math.max(2, 0.4 * body.length)) return undefined;
  const evidence = `It is a usual code for "missing", and ${others}.`;
  if (!isLong) return apart >= 0.75 && count >= 3 && pile >= 0.1 ? { confidence: 0.55, evidence } : undefined;
  const cells = body.reduce((sum, each) => sum + each.count, 0);
  // The largest of some skewed amounts may happen to be 97, and the dearest of three tariffs 99.
  const mayBeChance = cells < 10 || (Math.abs(at) < LONG_CODE && (count < 3 || body.length < LEAST_OTHERS));
  if (apart >= 1) return { confidence: mayBeChance && apart < 10 ? 0.6 : 0.95, evidence };
  return count >= 5 && pile >= 3 && body.length >= LEAST_OTHERS
    ? { confidence: apart >= 0.25 ? 0.9 : 0.55, evidence: `${evidence} It is far commoner than the highest of them.` }
    : undefined;
}

function judgeDate(point: Point, body: readonly Point[]): Verdict | undefined {
  const { least, most, gap, pile } = standing(point, body);
  const evidence = `Programs write this day where they have no date, and the others lie between ${dayOf(least)} and ${dayOf(most)}.`;
  // A series of one figure a decade can begin on such a day.
  const isInStep = body.length > 1 && gap <= (1.5 * (most - least)) / (body.length - 1);
  if (isInStep && body.every(({ at }) => dayOf(at).slice(5) === dayOf(point.at).slice(5))) return undefined;
  const isFar = gap >= Math.max(3650, (most - least) / 5);
  return isFar || (point.count >= 3 && pile >= 3) ? { confidence: 0.95, evidence } : undefined;
}

/** Someone was really born on the first of January 1970, but not many. */
function epochsWithin(body: readonly Point[]): PointVerdict[] {
  const counts = body.flatMap(({ count, spellings }) => (spellings.length > 0 ? count : [])).sort((a, b) => b - a);
  const usual = counts[Math.min(NEIGHBOURS, counts.length - 1)] ?? 1;
  const evidence = "Programs write this day where they have no date, and it is far commoner than other days.";
  return body
    .filter(({ at, count }) => count >= Math.max(5, 5 * usual) && isEpoch(at))
    .map((point) => ({ point, confidence: 0.92, evidence }));
}

/** Any number that many cells hold, far beyond all the others. Zero has tests of its own. */
function farPiles(body: readonly Point[]): PointVerdict[] {
  if (body.length <= 2 * NEIGHBOURS) return [];
  const sides = [
    { point: body[0] as Point, rest: body.slice(1) },
    { point: body.at(-1) as Point, rest: body.slice(0, -1) },
  ];
  return sides.flatMap(({ point, rest }) => {
    const { least, most, gap, pile } = standing(point, rest);
    if (point.at === 0 || point.count < 3 || pile < 1 || gap < 3 * (most - least)) return [];
    const evidence = `It repeats, far from the other values, which lie between ${figure(least)} and ${figure(most)}.`;
    return { point, confidence: 0.55, evidence };
  });
}
