import { loosely } from "@/engine/rows";
import { idents, joined, type Sql, sql } from "@/engine/sql";
import { type Candidate, firstFilled, held, type Slot, type Stage } from "./stage";

const ORIGIN = ["start", "start_record", "id"];

/** The columns that every working table has. */
export function workingColumns({ slots }: Stage): Sql {
  return joined([idents(ORIGIN), ...slots.flatMap(({ value, feed, record }) => [value, feed, record])]);
}

/** A slot's content, if a path brought it: what follows from the starting record alone counts as empty. */
function broughtTo(slot: Slot, alias: string, { feeds }: Stage): Candidate {
  const numbers = feeds.flatMap((feed, number) => (feed.slot === slot && !feed.isOfStart ? number : []));
  const own = held(alias, slot);
  return { ...own, value: sql`if(${own.feed} in (${joined([-1, ...numbers])}), ${own.value}, null)` };
}

/** What a path brought to the row `own`, in the form in which rows are compared. */
function brought(stage: Stage): Sql {
  return sql`[${joined(stage.slots.map((slot) => loosely(broughtTo(slot, "own", stage).value)))}]`;
}

/** Deletes the rows that hold nothing that their starting record does not. */
export function dropBareRows(stage: Stage, rows: Sql): Promise<void> {
  return stage.db.run(sql`delete from ${rows} as own where list_count(${brought(stage)}) = 0`);
}

/**
 * The outer union of two working tables, in which rows that complete each other become one. Rows with the same values
 * have one shape, and pair off in turn, so that a row which one path gives twice is still there twice.
 */
export async function mergedUnion(stage: Stage, earlier: Sql, later: Sql): Promise<Sql> {
  const [a, b] = [await shaped(stage, earlier), await shaped(stage, later)];
  const partners = await stage.keep(partnerShapes(a, b));
  const origin = ORIGIN.map((name) => idents([name])).map((name) => sql`coalesce(a.${name}, b.${name}) as ${name}`);
  const cells = stage.slots.map((slot) =>
    firstFilled(slot, [broughtTo(slot, "a", stage), broughtTo(slot, "b", stage), held("a", slot), held("b", slot)]),
  );
  const union = await stage.keep(sql`
    select ${joined([...origin, ...cells])}
    from (select own.*, partners.b as partner from ${a} as own left join ${partners} as partners on partners.a = own.shape) as a
    full join ${b} as b on b.shape = a.partner and b.turn = a.turn`);
  await stage.drop(a, b, partners);
  return union;
}

function shaped(stage: Stage, rows: Sql): Promise<Sql> {
  return stage.keep(sql`
    select *, row_number() over (partition by shape order by id) as turn,
      count(*) over (partition by start, start_record) = 1 as is_sole
    from (
      select *, md5_number(to_json([start, start_record::varchar] || cells)) as shape
      from (select *, ${brought(stage)} as cells from ${rows} as own)
    )`);
}

/**
 * Pairs of shapes `a` and `b` that are to be merged: the same shape or, failing that, each other's only match. Two match
 * if they start at the same record, conflict nowhere, and either share a value or are that record's only rows.
 *
 * To spare comparing all pairs, each shape is cut down to the cells of each pattern of filled cells on the other side.
 * Shapes then match exactly when their cut-down cells are equal.
 */
function partnerShapes(a: Sql, b: Sql): Sql {
  const unpaired = (own: Sql, other: Sql): Sql => sql`
    select start, start_record, shape, is_sole, cells, list_transform(cells, lambda cell: cell is not null) as filled
    from ${own} where turn = 1 and shape not in (select shape from ${other})`;
  const cutDown = (own: Sql, other: Sql, patterns: Sql): Sql => sql`
    select shape, md5_number(to_json((start, start_record, ${patterns}, common))) as probe
    from (
      select own.*, other.filled as others, own.is_sole and other.is_sole as are_sole,
        list_transform(own.cells, lambda cell, place: if(other.filled[place], cell, null)) as common
      from ${own} as own join (select distinct start, start_record, filled, is_sole from ${other}) as other using (start, start_record)
    ) where are_sole or list_count(common) > 0`;
  const onlyMatches = (own: Sql, other: Sql): Sql => sql`
    select own.shape, min(other.shape) as partner
    from ${own} as own join (select probe, min(shape) as shape, count(*) as many from ${other} group by all) as other using (probe)
    group by all having sum(many) = 1`;
  return sql`
    with shapes_a as (${unpaired(a, b)}), shapes_b as (${unpaired(b, a)}),
      probes_a as (${cutDown(sql`shapes_a`, sql`shapes_b`, sql`filled, others`)}),
      probes_b as (${cutDown(sql`shapes_b`, sql`shapes_a`, sql`others, filled`)})
    select shape as a, shape as b from (select shape from ${a} intersect select shape from ${b})
    union all
    select one.shape, one.partner
    from (${onlyMatches(sql`probes_a`, sql`probes_b`)}) as one
    join (${onlyMatches(sql`probes_b`, sql`probes_a`)}) as other on other.shape = one.partner and other.partner = one.shape`;
}
