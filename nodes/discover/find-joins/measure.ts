import { isIntegerType } from "@/core/column-kind";
import { columnsOf, type Table } from "@/core/table";
import { literalRows } from "@/engine/literal-rows";
import { definePart, type RunContext } from "@/engine/runner";
import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { fold, folded, unprefixed } from "../fold";
import type { ColumnNode, ValueSet } from "../graph/columns";
import { spread } from "../profile/describe-column";
import type { Probed } from "./candidates";
import { dropsPrefix, type Link } from "./link";
import type { Comparison } from "./report";

type Side = { readonly digest: string; readonly columns: readonly string[]; readonly prefix: string };
type Counts = { readonly size: number; readonly referencedSize: number; readonly shared: number };
type Inclusion = Counts & { readonly comparison: Comparison };

/** The stored table of each column. */
export type TableOf = (column: ColumnNode) => Table;

const PROBES = 16;

/** Counts, on the data, the distinct values that two sides share. Values are folded only if that joins more of them. */
export const inclusionPart = definePart<{ own: Side; referenced: Side }, Inclusion>({
  name: "inclusion",
  version: 1,
  batchSize: 200,
  async run({ own, referenced }, bench) {
    const isPrefixed = own.prefix !== referenced.prefix;
    const exact = await countShared(bench, own, referenced, (value) => sql`nullif(${value}::varchar, '')`);
    if (exact.shared === exact.size && !isPrefixed) return { ...exact, comparison: "exact" };
    const loose = await countShared(bench, own, referenced, unprefixed);
    if (isPrefixed) return { ...loose, comparison: "prefix" };
    return loose.size - loose.shared < exact.size - exact.shared && loose.shared > 0
      ? { ...loose, comparison: "loose" }
      : { ...exact, comparison: "exact" };
  },
});

async function countShared(
  { db, tables }: Session,
  own: Side,
  referenced: Side,
  keyOf: (value: Sql, prefix: string) => Sql,
): Promise<Counts> {
  const keys = ({ digest, columns, prefix }: Side): Sql => {
    const parts = columns.map((name) => keyOf(ident(name), prefix));
    return sql`select distinct hash(${joined(parts)}) as key from ${tables.from({ digest })}
      where ${joined(
        parts.map((part) => sql`${part} is not null`),
        " and ",
      )}`;
  };
  const [counts] = await db.rows<Counts>(sql`
    select count(own.key)::double as size, count(referenced.key)::double as "referencedSize",
      count(own.key = referenced.key)::double as shared
    from (${keys(own)}) as own full join (${keys(referenced)}) as referenced on own.key = referenced.key`);
  return counts ?? { size: 0, referencedSize: 0, shared: 0 };
}

/** The links with exact counts, from the data. */
export async function measured(
  context: Pick<RunContext, "parts">,
  links: readonly Link[],
  tableOf: TableOf,
): Promise<Link[]> {
  const side = (sets: readonly ValueSet[]): Side => {
    const { column, prefix } = sets[0] as ValueSet;
    return { digest: tableOf(column).digest, columns: sets.map((set) => set.column.profile.column), prefix };
  };
  const inclusions = await context.parts(
    inclusionPart,
    links.map(({ pairs }) => ({
      own: side(pairs.map(({ own }) => own)),
      referenced: side(pairs.map(({ referenced }) => referenced)),
    })),
  );
  return links.map((link, place) => ({ ...link, ...inclusions[place], isEstimate: false }));
}

/** The least that must be done to a link's values for them to meet, as far as the profiles' lists of values show. */
export function comparisonOf(link: Link): Comparison {
  if (link.comparison) return link.comparison;
  if (dropsPrefix(link)) return "prefix";
  const [{ own, referenced }] = link.pairs;
  const [a, b] = [own.column.profile, referenced.column.profile];
  if (a.type === b.type && a.type !== "VARCHAR") return "exact";
  if (a.type !== b.type)
    return [a, b].every(({ type, values }) => isIntegerType(type) || values.every((value) => fold(value) === value))
      ? "exact"
      : "loose";
  const written = new Set(b.values);
  const strays = a.values.filter((value) => !written.has(value));
  const forms = new Set(strays.length > 0 ? b.values.map(fold) : []);
  return strays.some((value) => fold(value) !== "" && forms.has(fold(value))) ? "loose" : "exact";
}

/** A small column and a large key's sketch rarely meet. So each large key is scanned once for a few values of every column. */
export async function probeLargeKeys(
  { db, tables }: Pick<Session, "db" | "tables">,
  columns: readonly ColumnNode[],
  keys: readonly ColumnNode[],
  tableOf: TableOf,
): Promise<Probed> {
  const probed = new Map<ColumnNode, Map<ColumnNode, number>>();
  const large = keys.filter(
    ({ sets: [set] }) => set && set.rate < 1 && !(set.run && set.run.density > 0.9 && set.run.least < 100),
  );
  if (large.length === 0) return probed;
  const probes = columns.map(({ sets, profile }) =>
    sets.length > 0 ? [...new Set(spread(profile.values, PROBES).map(fold))] : [],
  );
  const listed = probes.flatMap((values, place) => values.map((value) => ({ place, value })));
  const listing = literalRows(columnsOf({ place: "INTEGER", value: "VARCHAR" }), listed);
  await db.run(sql`create or replace temporary table probes as ${listing}`);
  for (const key of large) {
    const { column, type } = key.profile;
    const value = isIntegerType(type) ? sql`${ident(column)}::varchar` : folded(ident(column));
    const hits = await db.rows<{ place: number; found: number }>(sql`
      select place, count(distinct probes.value)::int as found
      from (select ${value} as value from ${tables.from(tableOf(key))}) as keys join probes using (value) group by all order by all`);
    for (const { place, found } of hits) {
      const holder = columns[place] as ColumnNode;
      probed.set(
        holder,
        (probed.get(holder) ?? new Map<ColumnNode, number>()).set(key, found / (probes[place]?.length ?? 1)),
      );
    }
  }
  return probed;
}
