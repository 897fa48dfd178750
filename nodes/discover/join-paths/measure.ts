import type { JoinPath } from "@/algorithms/join-paths";
import type { Session } from "@/engine/session";
import type { Join } from "../find-joins/report";
import { flowAlong } from "./flow";
import { type TablesByName, tableNamed } from "./graph";
import type { MeasuredPath } from "./report";
import { columnsOf, reversed, routeOf } from "./route";

/** A path with the rows that it keeps and gives, counted exactly. */
export async function measurePath(
  session: Session,
  { tables, hops, score }: JoinPath<Join>,
  named: TablesByName,
): Promise<MeasuredPath> {
  const flows = await flowAlong(session, hops, named);
  // Seen from its far end, the rows that a path reaches are those of its first table that it keeps.
  const back = (await flowAlong(session, hops.map(reversed).reverse(), named)).at(-1);
  const [from = "", to = ""] = [tables[0], tables.at(-1)];
  return {
    route: routeOf(hops),
    from,
    to,
    score: Number(score.toFixed(4)),
    startRows: tableNamed(named, from).rows,
    kept: back?.reached ?? 0,
    rows: back?.rows ?? 0,
    fanOut: back?.most ?? 0,
    hops: hops.map((hop, place) => ({
      table: hop.to,
      on: [columnsOf(hop).from.join(", "), columnsOf(hop).to.join(", ")],
      forward: hop.forward,
      kind: hop.join.kind,
      reason: hop.join.reason,
      tableRows: tableNamed(named, hop.to).rows,
      reached: flows[place]?.reached ?? 0,
      rows: flows[place]?.rows ?? 0,
    })),
  };
}
