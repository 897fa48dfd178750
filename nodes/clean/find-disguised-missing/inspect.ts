import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { type Census, takeCensus } from "./census";
import { type Finding, SURE } from "./finding";
import { findSentinels, type PointVerdict } from "./sentinels";
import { judgeWord } from "./words";
import { findFalseZeros } from "./zeros";

/** For each column and value, the surest finding first. */
export async function findDisguises(session: Session, table: Table, censuses: readonly Census[]): Promise<Finding[]> {
  const sentinels = new Map(censuses.map((census) => [census.column, findSentinels(census)]));
  const peeled = new Set([...sentinels.values()].flat().map(({ point }) => point));
  const zeros = await findFalseZeros(session, table, censuses, peeled);
  return censuses.flatMap((census) => {
    const { column } = census;
    const onScale: PointVerdict[] = [sentinels.get(column) ?? [], zeros.get(column) ?? []].flat();
    const words = census.odd.flatMap(({ value, count, isStray }) => {
      const verdict = judgeWord({ value, count, isStray }, census);
      return verdict ? { column, value, count, ...verdict } : [];
    });
    const points = onScale.flatMap(({ point, ...verdict }) =>
      point.spellings.map((tally) => ({ column, ...tally, ...verdict })),
    );
    return [...words, ...points].sort((a, b) => b.confidence - a.confidence);
  });
}

/** The values that the node would blank unasked, the commonest first. */
export async function sureDisguises(session: Session, table: Table): Promise<Finding[]> {
  const censuses: Census[] = [];
  for (const column of table.columns) censuses.push(await takeCensus(session.db, session.tables.from(table), column));
  return (await findDisguises(session, table, censuses))
    .filter(({ column, confidence }) => confidence >= SURE && column !== table.key)
    .sort((a, b) => b.count - a.count);
}
