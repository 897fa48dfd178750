import { ident, joined, raw, type Sql, sql } from "@/engine/sql";
import { keyFrom } from "@/engine/tables";
import { keysOf, routeOf, tablesOn } from "../join-paths/route";
import type { Path } from "./paths";
import { firstFilled, offered, RECORD, type Stage } from "./stage";

const aliasAt = (place: number): string => `table${place}`;

/** The column of a followed path that holds the record of the table at a place. */
export function recordAt(place: number): Sql {
  return ident(`at${place}`);
}

export function equalKeys(own: readonly Sql[], other: readonly Sql[]): Sql {
  return joined(
    own.map((key, part) => sql`${key} = ${other[part] ?? null}`),
    " and ",
  );
}

/**
 * A working table of the rows that a path gives from its starting table, with a `recordAt` for each of its tables. A row
 * that makes the first join is kept, however far it then gets. With no steps, these are the starting rows themselves.
 */
export async function follow(stage: Stage, start: string, path: Path): Promise<Sql> {
  const tables = path.length > 0 ? tablesOn(path) : [start];
  const relations = [sql`${await stage.records(start)} as ${ident(aliasAt(0))}`];
  for (const [place, step] of path.entries()) {
    const { from, to } = keysOf(step, aliasAt(place), aliasAt(place + 1));
    relations.push(
      sql`${raw(place === 0 ? "inner" : "left")} join ${await stage.records(step.to)} as ${ident(aliasAt(place + 1))} on ${equalKeys(from, to)}`,
    );
  }
  const recordOf = (place: number): Sql => sql`${ident(aliasAt(place))}.${RECORD}`;
  const cells = stage.slots.map((slot) => {
    const candidates = slot.offers.flatMap((offer) => {
      const place = tables.indexOf(offer.table.name);
      if (place < 0) return [];
      const [isOfStart, route] = [place === 0, routeOf(path.slice(0, place))];
      const feed = stage.register({ slot, offer, route, isOfStart, how: isOfStart ? "start" : "path" });
      return { value: offered(aliasAt(place), offer, slot), feed: sql`${feed}`, record: recordOf(place) };
    });
    return firstFilled(slot, candidates);
  });
  const origins = tables.flatMap((_, place) => [ident(aliasAt(place), "_source"), ident(aliasAt(place), "_key")]);
  return stage.keep(sql`
    select ${start} as start, ${recordOf(0)} as start_record, ${keyFrom([sql`${routeOf(path) || start}`, ...origins])} as id,
      ${joined([...cells, ...tables.map((_, place) => sql`${recordOf(place)} as ${recordAt(place)}`)])}
    from ${joined(relations, " ")}`);
}
