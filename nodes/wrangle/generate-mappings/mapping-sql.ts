import { ident, joined, raw, type Sql, sql } from "@/engine/sql";
import type { JoinKind } from "./report";
import type { Mapping } from "./search";
import { joinable, type Source, targetsOf } from "./stage";

/** One of the relations that a mapping joins. Side 0 is its own sources, and side `n` is the look-up of join `n`. */
interface Side {
  readonly alias: Sql;
  readonly sources: readonly Source[];
  /** The target columns that it gives. */
  readonly gives: readonly string[];
  /** Those, and the attributes that are joined on. */
  readonly needs: readonly string[];
  /** Its key, if some values of that repeat. */
  readonly ambiguous?: string;
  /** Whether its rows that find no partner are kept. */
  readonly isFull?: boolean;
}

/** A mapping as a person can read it, and run it in a SQL node that has the sources. Its columns are text. */
export function readableSql(mapping: Mapping, columns: readonly string[], kinds: readonly JoinKind[]): string {
  const sides = sidesOf(mapping);
  const selects = ({ sources, needs }: Side): Sql[] =>
    sources.map(({ table, attributes }) => {
      const cells = needs.map(
        (name) => sql`${attributes.find((each) => each.name === name)?.text ?? null} as ${ident(name)}`,
      );
      return sql`select ${joined(cells)} from ${ident(table.name)}`;
    });
  const tables = sides.map((side) => {
    const union = joined(selects(side), "\n  union all ");
    return sql`${side.alias} as (\n  ${unambiguous(side, union, sql`*`)}\n)`;
  });
  const cells = joined(cellsOf(sides, columns), ",\n  ");
  return sql`with ${joined(tables, ",\n")}\nselect\n  ${cells}\n${fromClause(mapping, sides, kinds)}`.text;
}

/**
 * The same query over the staged rows. Beside the target's `cells` it gives `_rows`, the staged row that each side
 * brought, and `_givers`, the side that each cell came from.
 */
export function stagedSql(mapping: Mapping, columns: readonly string[], places: number): Sql {
  const sides = sidesOf(mapping);
  const tables = sides.map((side) => {
    const cells = side.needs.map((name) => sql`cells[${slotOf(side.sources, name, places)}] as ${ident(name)}`);
    const rows = sql`
      select ${joined(cells)}, {id: id, chance: chance} as _key from staged
      where place in (${joined(side.sources.map(({ place }) => place))})`;
    const grouped = sql`* exclude (_key), arg_min(_key, _key.chance) as _key`;
    return sql`${side.alias} as (${unambiguous(side, rows, grouped)})`;
  });
  const givers = columns.map((name) => {
    const cases = sides.flatMap(({ alias, gives }, number) =>
      gives.includes(name) ? sql`if(${alias}.${ident(name)} is null, null, ${number})` : [],
    );
    return sql`coalesce(${joined([...cases, null])})`;
  });
  const kinds = mapping.joins.map(({ isFull }): JoinKind => (isFull ? "full outer join" : "left outer join"));
  return sql`
    with ${joined(tables)}
    select [${joined(columns.map((name) => firstOffer(sides, name)))}]::varchar[] as cells,
      [${joined(sides.map(({ alias }) => sql`${alias}._key.id`))}] as _rows, [${joined(givers)}]::int[] as _givers
    ${fromClause(mapping, sides, kinds)}`;
}

function sidesOf({ sources, joins }: Mapping): Side[] {
  const joinedOn = (side: number): string[] => joins.filter((join) => join.side === side).map((join) => join.attribute);
  const own = targetsOf(sources[0]).map(({ name }) => name);
  const lookUps = joins.map(({ lookUp: { members, key, hasRepeats }, gives: given, isFull }, index): Side => {
    const gives = (isFull ? targetsOf(members[0]) : given).map(({ name }) => name);
    return {
      alias: raw(`_side_${index + 1}`),
      sources: members,
      gives,
      needs: [...new Set([key.name, ...gives, ...joinedOn(index + 1)])],
      ambiguous: hasRepeats ? key.name : undefined,
      isFull,
    };
  });
  return [{ alias: raw("_base"), sources, gives: own, needs: [...new Set([...own, ...joinedOn(0)])] }, ...lookUps];
}

/**
 * A key that leads to different rows leads to none, so that a join never guesses and never multiplies rows. A full
 * outer join still keeps those rows, so there it is their `_sole_key` that is null.
 */
function unambiguous({ ambiguous, isFull }: Side, rows: Sql, select: Sql): Sql {
  if (ambiguous === undefined) return rows;
  const isAlone = sql`count(*) over (partition by ${joinable(ident(ambiguous))}) = 1`;
  const distinct = sql`from (select ${select} from (${rows}) group by all)`;
  return isFull
    ? sql`select *, if(${isAlone}, ${ident(ambiguous)}, null) as _sole_key ${distinct}`
    : sql`${distinct} qualify ${isAlone}`;
}

/** Where an attribute lies in the staged rows, which for one that feeds no target column varies from source to source. */
function slotOf(sources: readonly Source[], name: string, places: number): Sql {
  const slots = new Array<number | null>(places).fill(null);
  for (const { place, attributes } of sources)
    slots[place] = attributes.find((each) => each.name === name)?.slot ?? null;
  const [only = null, ...others] = new Set(sources.map(({ place }) => slots[place]));
  return others.length === 0 ? sql`${only}` : sql`([${joined(slots)}])[place + 1]`;
}

function firstOffer(sides: readonly Side[], name: string): Sql {
  const offers = sides.filter(({ gives }) => gives.includes(name)).map(({ alias }) => sql`${alias}.${ident(name)}`);
  return offers.length > 1 ? sql`coalesce(${joined(offers)})` : (offers[0] ?? sql`null`);
}

function cellsOf(sides: readonly Side[], columns: readonly string[]): Sql[] {
  return columns.map((name) => sql`${firstOffer(sides, name)} as ${ident(name)}`);
}

function fromClause({ joins }: Mapping, sides: readonly Side[], kinds: readonly JoinKind[]): Sql {
  const value = (side: number, name: string): Sql => joinable(sql`${sides[side]?.alias ?? null}.${ident(name)}`);
  const clauses = joins.map(({ side, attribute, lookUp, isFull }, index) => {
    const key = isFull && lookUp.hasRepeats ? "_sole_key" : lookUp.key.name;
    const condition = sql`${value(side, attribute)} = ${value(index + 1, key)}`;
    return sql`${raw(kinds[index] ?? "join")} ${sides[index + 1]?.alias ?? null} on ${condition}`;
  });
  return joined([sql`from _base`, ...clauses], "\n");
}
