import { columnNames, type Table } from "@/core/table";
import { ident, idents, joined, type Sql, sql } from "@/engine/sql";
import type { Tables } from "@/engine/tables";
import { fingerprint, folded } from "../values";
import type { Mark } from "./marks";

/** What is known beyond the table itself. The columns of the data context are tied to the table's by name. */
export interface Evidence {
  /** Right, and complete: a value that is not there is suspect. */
  readonly reference?: readonly Table[];
  /** Right, but not complete. */
  readonly master?: readonly Table[];
  readonly marks?: readonly Mark[];
  /** Shows which columns of text are meant to hold numbers. */
  readonly target?: Table;
}

/** Tables of the data context that are tied to the same columns, as one relation of folded values. */
export interface Authority {
  readonly columns: readonly string[];
  readonly rows: Sql;
}

export function authoritiesOn(facts: Facts, context: readonly Table[], tables: Tables): Authority[] {
  const byColumns = new Map<string, { columns: string[]; selects: Sql[] }>();
  for (const other of context) {
    const tied = columnNames(facts.table).flatMap((name) => {
      const own = other.columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
      return own ? { name, value: sql`${facts.asValueOf(name, ident(own.name))} as ${ident(name)}` } : [];
    });
    if (tied.length === 0) continue;
    const columns = tied.map(({ name }) => name);
    const group = byColumns.get(JSON.stringify(columns)) ?? { columns, selects: [] };
    group.selects.push(sql`select ${joined(tied.map(({ value }) => value))} from ${tables.from(other)}`);
    byColumns.set(JSON.stringify(columns), group);
  }
  return [...byColumns.values()].map(({ columns, selects }) => ({
    columns,
    rows: sql`(${joined(selects, " union all ")})`,
  }));
}

/** The values, or combinations of values, that the authorities hold in these columns. Undefined if none has them all. */
export function knownValues(authorities: readonly Authority[], columns: readonly string[]): Sql | undefined {
  const holders = authorities.filter((authority) => columns.every((name) => authority.columns.includes(name)));
  if (holders.length === 0) return undefined;
  const names = columns.map((name) => ident(name));
  const rows = joined(
    holders.map((holder) => sql`select ${idents(columns)} from ${holder.rows}`),
    " union all ",
  );
  return sql`(select distinct ${fingerprint(names)} from (${rows}) where coalesce(${joined(names)}) is not null)`;
}

/**
 * What the criteria need to know of each row, worked out once however many of them ask. Facts lie in two layers: the
 * first reads the table itself, and the second reads the first.
 */
export class Facts {
  private readonly layers = [new Map<string, Sql>(), new Map<string, Sql>()] as const;

  constructor(
    readonly table: Table,
    private readonly numbers: ReadonlySet<string>,
  ) {}

  /** Names an expression over the table's own columns. */
  read(expression: Sql): Sql {
    return this.name(0, expression);
  }

  /** Names an expression over what `read` and `value` give. */
  derive(expression: Sql): Sql {
    return this.name(1, expression);
  }

  /** A column's folded value. */
  value(column: string): Sql {
    return this.read(this.asValueOf(column, ident(column)));
  }

  /** A value from elsewhere, folded as those of this column are. */
  asValueOf(column: string, value: Sql): Sql {
    return folded(value, this.numbers.has(column));
  }

  /** The relation of all facts named so far, with `_source` and `_key`. */
  over(rows: Sql): Sql {
    const [read, derived] = this.layers.map((layer, depth) =>
      [...layer.values()].map((expression, index) => sql`, ${expression} as ${factName(depth, index)}`),
    );
    return sql`(
      select * ${joined(derived ?? [], "")} from (select _source, _key ${joined(read ?? [], "")} from ${rows}))`;
  }

  private name(depth: 0 | 1, expression: Sql): Sql {
    const layer = this.layers[depth].set(expression.text, expression);
    return factName(depth, [...layer.keys()].indexOf(expression.text));
  }
}

function factName(depth: number, index: number): Sql {
  return ident(`_fact_${depth}_${index}`);
}
