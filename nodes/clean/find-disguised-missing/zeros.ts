import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import type { Census, Point } from "./census";
import { figure, SURE } from "./finding";
import { namesAnAmount, namesAYear, namesWhatIsNeverZero } from "./names";
import type { PointVerdict } from "./sentinels";

/** A column with fewer distinct values is a count or a grade, of which zero is one. */
const LEAST_DISTINCT = 15;
/** In standard deviations from the other values' mean. */
const [FAR, APART, BEYOND_DOUBT] = [4, 2.5, 20];
const [FIRST_YEAR, LAST_YEAR] = [1700, 2100];

interface Suspect {
  readonly column: string;
  readonly point: Point;
  readonly deviations: number;
  /** Whether the column is known to be of a kind that has no zero. */
  readonly isImpossible: boolean;
  readonly evidence: string;
}

/**
 * The zeros that stand for "not measured". A real zero either continues the other values, or means "none": then it is
 * the usual value, or the column is an amount, or another column says why it is zero. What is left may still be
 * real, however far from the rest, as the speed of a machine at rest is. It is a sure disguise only in a column of a
 * kind that has no zero, or if it goes with the sure ones of another column.
 */
export async function findFalseZeros(
  session: Session,
  table: Table,
  censuses: readonly Census[],
  sentinels: ReadonlySet<Point>,
): Promise<Map<string, PointVerdict>> {
  const candidates = censuses.flatMap((census) => suspectIn(census, sentinels) ?? []);
  const suspects: Suspect[] = [];
  // One disguise does not explain another.
  const others = censuses.filter(
    ({ column, scale }) =>
      !candidates.some((each) => each.column === column) && !scale.some((point) => sentinels.has(point)),
  );
  for (const suspect of candidates) {
    if (!(await isExplained(session, table, suspect, others))) suspects.push(suspect);
  }
  const sure = suspects.filter(({ deviations, isImpossible }) => isImpossible && deviations >= APART);
  const verdicts = new Map<string, PointVerdict>();
  for (const suspect of suspects) {
    const { column, point, deviations, evidence } = suspect;
    const fellow = sure.includes(suspect) ? undefined : await fellowOf(session, table, suspect, sure);
    if (sure.includes(suspect)) verdicts.set(column, { point, evidence, confidence: 0.93 });
    else if (fellow)
      verdicts.set(column, {
        point,
        confidence: SURE,
        evidence: `${evidence} It is also 0 nearly wherever "${fellow}" is missing in that way.`,
      });
    else if (deviations >= APART)
      verdicts.set(column, { point, evidence, confidence: deviations >= FAR || sure.length > 0 ? 0.8 : 0.55 });
  }
  return verdicts;
}

function suspectIn({ column, kind, scale }: Census, sentinels: ReadonlySet<Point>): Suspect | undefined {
  const point = scale.find(({ at }) => at === 0);
  const others = scale.filter((each) => each !== point && !sentinels.has(each));
  if (kind !== "number" || !point || others.length < LEAST_DISTINCT) return undefined;
  const [least = 0, most = 0] = [others[0]?.at, others.at(-1)?.at];
  const nearest = least > 0 ? others.slice(0, 6) : others.slice(-6).reverse();
  const spacing = Math.abs((nearest[5]?.at ?? 0) - (nearest[0]?.at ?? 0)) / 5;
  if (least * most < 0 || Math.abs(nearest[0]?.at ?? 0) < 2.5 * spacing) return undefined;

  const cells = others.reduce((sum, { count }) => sum + count, 0);
  const mean = others.reduce((sum, { at, count }) => sum + at * count, 0) / cells;
  const spread = Math.sqrt(others.reduce((sum, { at, count }) => sum + (at - mean) ** 2 * count, 0) / cells);
  const deviations = Math.abs(mean) / spread;
  const isYear = least >= FIRST_YEAR && most <= LAST_YEAR && others.every(({ at }) => Number.isInteger(at));
  const isImpossible = namesWhatIsNeverZero(column) || (isYear && namesAYear(column));
  const meansNone = point.count > 1.5 * cells || (namesAnAmount(column) && !isImpossible);
  if (meansNone && deviations < BEYOND_DOUBT) return undefined;
  const evidence = `The other values lie between ${figure(least)} and ${figure(most)}, around ${figure(Number(mean.toPrecision(4)))}, and none comes near 0.`;
  return { column, point, deviations, isImpossible, evidence };
}

function isZero({ column }: Suspect): Sql {
  return sql`coalesce(try_cast(${ident("t", column)} as double) = 0, false)`;
}

/** Whether some value of another column goes with the zeros, and with little else: an area of 0 where there is no garage. */
async function isExplained(
  { db, tables }: Session,
  table: Table,
  suspect: Suspect,
  others: readonly Census[],
): Promise<boolean> {
  if (suspect.point.count < 3 || others.length === 0) return false;
  const modes = others.map(({ column }) => sql`mode([${ident(column)}::varchar])`);
  const matches = others.map(({ column }, index) => {
    const holds = sql`[${ident("t", column)}::varchar] is not distinct from usual.modes[${index + 1}]`;
    const zero = isZero(suspect);
    return sql`count(*) filter (${holds} and ${zero}) / count(*) filter (${holds} or ${zero})`;
  });
  const best = await db.number(sql`
    select greatest(${joined(matches)})
    from ${tables.from(table)} as t, (select [${joined(modes)}] as modes from ${tables.from(table)} as t where ${isZero(suspect)}) as usual`);
  return best >= 0.85;
}

/** A column with sure disguises, nearly all of whose zeros are zeros here too. */
async function fellowOf(
  { db, tables }: Session,
  table: Table,
  suspect: Suspect,
  sure: readonly Suspect[],
): Promise<string | undefined> {
  for (const other of sure.filter(({ point }) => point.count >= 5)) {
    const both = await db.number(
      sql`select count(*) from ${tables.from(table)} as t where ${isZero(suspect)} and ${isZero(other)}`,
    );
    if (both >= 0.9 * other.point.count) return other.column;
  }
  return undefined;
}
