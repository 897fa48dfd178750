import { grouped } from "@/algorithms/grouping";
import type { Database } from "@/engine/database";
import { literalRows } from "@/engine/literal-rows";
import { type Sql, sql } from "@/engine/sql";
import { type Attribute, type Source, targetsOf } from "./stage";

/** A column is taken for a key if this share of its values are distinct. Its few repeated values are never joined on. */
const KEY_SHARE = 0.95;

/** Sources in which a value of `key` finds one row: a single source, or a union of like ones whose keys do not meet. */
export interface LookUp {
  readonly id: number;
  readonly members: readonly [Source, ...Source[]];
  /** As the first member has it. In a union it is a target column. */
  readonly key: Attribute;
  readonly hasRepeats: boolean;
}

/** The target columns that a source gives. Sources with the same are alike. */
export function signatureOf(source: Source): string {
  return JSON.stringify(targetsOf(source).map(({ name }) => name));
}

/** The groups alone, none of which is empty. */
export function groupedBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  return [...grouped(items, keyOf).values()] as [Item, ...Item[]][];
}

export function isKey({ filled, distinct }: Pick<Attribute, "filled" | "distinct">): boolean {
  return distinct >= 2 && distinct >= KEY_SHARE * filled;
}

/** Like sources are unioned first, or else the search would try each of them by itself. */
export async function findLookUps(db: Database, sources: readonly Source[]): Promise<LookUp[]> {
  const unions = groupedBy(sources, signatureOf)
    .filter((members) => members.length > 1)
    .flatMap((members) =>
      targetsOf(members[0])
        .filter((_, index) =>
          members.every((member) =>
            targetsOf(member)
              .slice(index, index + 1)
              .some(isKey),
          ),
        )
        .map((key) => ({ members, key })),
    )
    .map((union, id) => ({ ...union, id }));
  const counts = await db.rows<{ id: number; filled: number; distinct: number }>(sql`
    select keys.id, count(*)::int as filled, count(distinct hash)::int as "distinct"
    from hashed join ${keyCells(unions)} as keys using (place, slot) group by all order by 1`);
  const united = counts.filter(isKey).flatMap(({ id, filled, distinct }) => {
    const union = unions[id];
    return union ? { ...union, hasRepeats: distinct < filled } : [];
  });
  const taken = new Set(united.flatMap(({ members, key }) => members.map(({ place }) => `${place} ${key.slot}`)));
  const single = sources.flatMap((source) =>
    source.attributes
      .filter((key) => isKey(key) && !taken.has(`${source.place} ${key.slot}`))
      .map((key) => ({ members: [source] as const, key, hasRepeats: key.distinct < key.filled })),
  );
  return [...united, ...single].map((lookUp, id) => ({ ...lookUp, id }));
}

/** A relation of `id`, `place` and `slot`: where each look-up's key lies. */
export function keyCells(lookUps: readonly Omit<LookUp, "hasRepeats">[]): Sql {
  const rows = lookUps.flatMap(({ id, members, key }) => members.map(({ place }) => ({ id, place, slot: key.slot })));
  const columns = ["id", "place", "slot"].map((name) => ({ name, type: "INTEGER" }));
  return sql`(${literalRows(columns, rows)})`;
}

/** Whether two sources describe the same kind of thing: they share half of their target columns or more. */
export function areOfOneKind(a: Source, b: Source): boolean {
  const [ofA, ofB] = [targetsOf(a), targetsOf(b)];
  const shared = ofA.filter(({ slot }) => ofB.some((other) => other.slot === slot)).length;
  return shared > 1 && 2 * shared >= ofA.length + ofB.length - shared;
}
