import type { Database } from "@/engine/database";
import { literalRows } from "@/engine/literal-rows";
import { joined, sql } from "@/engine/sql";
import { nameSimilarity, readNames, wordsOf } from "../../integrate/match-schemas/names";
import { areOfOneKind, keyCells, type LookUp } from "./look-ups";
import { type Attribute, type Source, targetsOf } from "./stage";

/** About this many of a source's rows are tried in each key. */
const PROBES = 50;
/** A value that is in more keys than this, as `1` is, says nothing about which to join. */
const MOST_KEYS_A_VALUE = 30;
/** With fewer repeated values than this, nothing can be said against a dependency. */
const FEWEST_WITNESSES = 5;
const LEAST_AGREEMENT = 0.5;

/** A way to join: the values of a source's attribute are included in a look-up's key. */
export interface Link {
  readonly from: Source;
  readonly attribute: Attribute;
  readonly lookUp: LookUp;
  /** The share of the source's rows that find a partner. */
  readonly reach: number;
  /** The look-up's target columns that may be taken from it. */
  readonly gives: readonly Attribute[];
}

type Inclusion = { place: number; slot: number; id: number; found: number; probed: number; agreement: number | null };

export async function findLinks(
  db: Database,
  sources: readonly Source[],
  lookUps: readonly LookUp[],
  { width, leastOverlap }: { width: number; leastOverlap: number },
): Promise<Link[]> {
  const links: Link[] = [];
  const dependants = new Map<number, Set<number>>();
  for (const inclusion of await findInclusions(db, sources, lookUps, width, leastOverlap)) {
    const [from, lookUp] = [sources[inclusion.place], lookUps[inclusion.id]];
    const attribute = from?.attributes.find(({ slot }) => slot === inclusion.slot);
    if (!from || !lookUp || !attribute || !isCredible(from, attribute, lookUp, inclusion)) continue;
    const { slot, isTarget } = attribute;
    if (isTarget && !dependants.has(slot)) dependants.set(slot, await dependantsOf(db, slot, width));
    const gives = targetsOf(lookUp.members[0]).filter((given) => !isTarget || dependants.get(slot)?.has(given.slot));
    // Two listings with one postcode are not one listing, so neither completes the other.
    const isPartial = targetsOf(lookUp.members[0]).some((given) => given.slot !== slot && !gives.includes(given));
    if (isPartial && areOfOneKind(from, lookUp.members[0])) continue;
    const reach = ((inclusion.found / inclusion.probed) * attribute.filled) / from.table.rows;
    links.push({ from, attribute, lookUp, reach, gives });
  }
  return links;
}

/** Tries a sample of each attribute in all keys at once, and checks how well the rows that meet agree otherwise. */
function findInclusions(
  db: Database,
  sources: readonly Source[],
  lookUps: readonly LookUp[],
  width: number,
  leastOverlap: number,
): Promise<Inclusion[]> {
  const strides = literalRows(
    ["place", "stride"].map((name) => ({ name, type: "UINTEGER" })),
    sources.map(({ place, table }) => ({ place, stride: Math.max(1, Math.floor(table.rows / PROBES)) })),
  );
  const agreements = Array.from(
    { length: width },
    (_, index) => sql`if(slot = ${index + 1}, null, (ours.hashes[${index + 1}] = theirs.hashes[${index + 1}])::int)`,
  );
  return db.rows<Inclusion>(sql`
    with probes as (select hashed.* from hashed join (${strides}) using (place) where chance % stride = 0),
    sizes as (select place, slot, count(*)::int as probed from probes group by all),
    entries as (
      select keys.id as look_up, hash, arg_min({id: hashed.id, place: place, slot: slot}, chance) as held
      from hashed join ${keyCells(lookUps)} as keys using (place, slot) group by look_up, hash
      qualify count(*) over (partition by hash) <= ${MOST_KEYS_A_VALUE}
    ),
    meetings as (
      select probes.place, probes.slot, look_up, probes.id as our_row, held.id as their_row
      from probes join entries using (hash)
      where held.place <> probes.place and (held.slot = probes.slot or greatest(held.slot, probes.slot) > ${width})
    ),
    included as (
      select place, slot, look_up, count(*)::int as found, probed from meetings join sizes using (place, slot)
      group by all having found >= ${leastOverlap} * probed
    )
    select included.place, slot, look_up as id, found, probed, avg(list_avg([${joined(agreements)}])) as agreement
    from included join meetings using (place, slot, look_up)
    join staged as ours on ours.id = our_row join staged as theirs on theirs.id = their_row
    group by all order by all`);
}

/** Values also meet by chance: two sources may each number their own rows from 1. */
function isCredible(from: Source, attribute: Attribute, { members, key }: LookUp, inclusion: Inclusion): boolean {
  const [other] = members;
  if (members.includes(from)) return false;
  const isOnTarget = attribute.isTarget && key.isTarget;
  if (isOnTarget && !key.isNumbering && !areOfOneKind(from, other)) return true;
  if ((inclusion.agreement ?? 1) < LEAST_AGREEMENT) return false;
  if (isOnTarget || namesSuggest(attribute.name, key.name, other.table.name)) return true;
  return !key.isNumbering && inclusion.found >= inclusion.probed / 2;
}

/** `agent_id` names the `id` of `agents`, and so does `id`; `bathrooms` does not. */
function namesSuggest(column: string, key: string, table: string): boolean {
  const [ours] = readNames([column]);
  return [key, table, [table, ...wordsOf(key)].join(" ")].some((name) => {
    const [theirs] = readNames([name]);
    return ours && theirs && (nameSimilarity(ours, theirs) ?? 0) >= 0.75;
  });
}

/**
 * The target columns that one of them may determine, going by all sources. A postcode may happen to be a key of one
 * agent's listings; but others show that it settles the town and not the price, so only the town may be taken.
 */
async function dependantsOf(db: Database, slot: number, width: number): Promise<Set<number>> {
  const refuted = await db.rows<{ slot: number }>(sql`
    select slot from (
      select slot, arg_min(hash, hashed.chance) = arg_max(hash, hashed.chance) as agrees
      from hashed join (select id, hash as determinant from hashed where slot = ${slot}) using (id)
      where slot <= ${width} group by slot, determinant having count(*) > 1
    ) group by slot having count(*) >= ${FEWEST_WITNESSES} and avg(agrees::int) < ${LEAST_AGREEMENT}`);
  const slots = Array.from({ length: width }, (_, index) => index + 1);
  return new Set(slots.filter((other) => other !== slot && !refuted.some((each) => each.slot === other)));
}
