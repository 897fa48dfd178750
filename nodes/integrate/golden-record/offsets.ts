// Sources can differ by a convention: one gives the year that a film came out and another the year of its award, or
// one counts in thousands. Their values are then one value, and how many sources share a convention proves nothing.
import { count } from "@/core/words";
import { type Claims, comparedBySource, forEachCell, valuesOf } from "./claims";
import type { SpellingRule } from "./questions";
import { type Sighting, sidesOf } from "./sightings";
import type { Variant } from "./spelling-rules";

const SAMPLED_CELLS = 2000;
const MOST_VALUES_A_CELL = 6;
const LEAST_SIGHTINGS = 10;
/** The share of the sampled conflicts that an offset must explain, for the whole column to be searched for it. */
const LEAST_SHARE_OF_CONFLICTS = 0.2;
/** A source keeps a convention if this share of its compared values shows it. A lesser share is just its errors. */
const HABIT = 0.7;
/** The share of sightings in which a source may be on the other side than its own. */
const STRAYS = 0.1;

const MOMENT = /^(\d{4})-(\d\d)-(\d\d)(?:[ T](\d\d:\d\d:\d\d))?/;
const HOUR = 3_600_000;

/** The pairs of values that differ by an offset which is common in the column. */
export function findOffsets(claims: Claims, leader: Int32Array): Variant[] {
  const cells = claims.cellStarts.length - 1;
  const stride = Math.ceil(cells / SAMPLED_CELLS);
  const search = (isWanted: (cell: number) => boolean): Variant[] => {
    const variants: Variant[] = [];
    forEachCell(claims, (start, end, cell) => {
      const values = isWanted(cell) ? valuesOf(leader, start, end) : [];
      if (values.length < 2 || values.length > MOST_VALUES_A_CELL || contradictsItself(claims, leader, start, end))
        return;
      for (const a of values) {
        for (const b of values) {
          const rule = excess(claims.text[a] ?? "", claims.text[b] ?? "");
          if (rule) variants.push({ cell, claims: [a, b], rules: [rule] });
        }
      }
    });
    return variants;
  };
  const tally = new Map<string | undefined, number>();
  for (const { rules } of search((cell) => cell % stride === 0))
    tally.set(rules[0]?.from, (tally.get(rules[0]?.from) ?? 0) + 1);
  const least = Math.max(LEAST_SIGHTINGS, (LEAST_SHARE_OF_CONFLICTS * cells) / stride);
  const isCommon = ({ rules }: Variant): boolean => (tally.get(rules[0]?.from) ?? 0) >= least;
  return [...tally.values()].some((sightings) => sightings >= least) ? search(() => true).filter(isCommon) : [];
}

/** A source with two values in one cell shows nothing of its convention there. */
function contradictsItself({ source }: Claims, leader: Int32Array, start: number, end: number): boolean {
  const valueBySource = new Map<number | undefined, number | undefined>();
  for (let claim = start; claim < end; claim++) {
    if ((valueBySource.get(source[claim]) ?? leader[claim]) !== leader[claim]) return true;
    valueBySource.set(source[claim], leader[claim]);
  }
  return false;
}

/** By how much `a` exceeds `b`, if it does so by whole years, days or hours, or by a power of ten. */
function excess(a: string, b: string): SpellingRule | undefined {
  const [x, y] = [MOMENT.exec(a), MOMENT.exec(b)];
  if (!x || !y) {
    const power = Math.log10(Number(a) / Number(b));
    if (!(power > 0.5 && Math.abs(power - Math.round(power)) < 1e-6)) return undefined;
    const times = count(10 ** Math.round(power), "time");
    return { rule: "offset", from: `${times} larger`, to: `${times} smaller` };
  }
  const instant = ([, year, month, day, time = "00:00:00"]: RegExpExecArray): number =>
    Date.parse(`${year}-${month}-${day}T${time}Z`);
  const hours = (instant(x) - instant(y)) / HOUR;
  if (!(hours > 0 && Number.isInteger(hours))) return undefined;
  const inDays = hours % 24 === 0 ? count(hours / 24, "day") : count(hours, "hour");
  const span = a.slice(4) === b.slice(4) ? count(Number(x[1]) - Number(y[1]), "year") : inDays;
  return { rule: "offset", from: `${span} later`, to: `${span} earlier` };
}

/** Whether sources keep to their own side of the offset, and one of them shows it in most of its values. */
export function isConvention(claims: Claims, sightings: readonly Sighting[]): boolean {
  const { from, to } = sidesOf(claims, sightings);
  const strays = [...from].reduce((sum, [source, times]) => sum + Math.min(times, to.get(source) ?? 0), 0);
  const isHabit = (compared: number, source: number): boolean =>
    Math.max(from.get(source) ?? 0, to.get(source) ?? 0) >= Math.max(LEAST_SIGHTINGS, HABIT * compared);
  return strays <= STRAYS * sightings.length && comparedBySource(claims).some(isHabit);
}

/** Whether the `to` side is the one that verified values take; failing those, the one that most of the column has. */
export function isLeadingConvention(claims: Claims, sightings: readonly Sighting[]): boolean {
  const confirmed = (side: "from" | "to"): number =>
    sightings.filter((sighting) => claims.verified.get(sighting.cell) === claims.text[sighting[side]]).length;
  const { from, to } = sidesOf(claims, sightings);
  const lead = claims.offered.reduce(
    (sum, values, source) => sum + values * Math.sign((to.get(source) ?? 0) - (from.get(source) ?? 0)),
    0,
  );
  return (confirmed("to") - confirmed("from") || lead) >= 0;
}
