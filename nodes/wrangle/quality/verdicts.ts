import { columnNames, type Table } from "@/core/table";
import { joined, type Sql, sql } from "@/engine/sql";
import { fingerprint } from "../values";
import type { Facts } from "./facts";
import type { Mark } from "./marks";

/** How marks spread over a table. Each verdict is true for right, false for wrong, and null where nothing is known. */
export class Verdicts {
  constructor(
    private readonly table: Table,
    private readonly marks: readonly Mark[],
    private readonly facts: Facts,
  ) {}

  /** The mark on exactly this row, if there is one. */
  marked(): Sql {
    return sql`case when ${this.isMarkedRow(false)} then false when ${this.isMarkedRow(true)} then true end`;
  }

  /** A wrong value condemns every row that holds it, unless that very row was marked right. */
  onRow(): Sql {
    const wrong = columnNames(this.table).map((column) => this.holds(column, false));
    return this.facts.derive(sql`coalesce(${this.marked()}, if(${joined(wrong, " or ")}, false, null))`);
  }

  /** A right row vouches for its values, wherever they stand. A mark on the value itself counts for more. */
  onValue(column: string): Sql {
    return this.facts.derive(sql`case
      when ${this.holds(column, false)} and not ${this.isMarkedRow(true)} then false
      when ${this.holds(column, true)} then true end`);
  }

  private holds(column: string, right: boolean): Sql {
    const values = this.marks
      .filter((mark) => mark.right === right && (right || mark.on === "value"))
      .flatMap(({ cells }) => cells.flatMap((cell) => (cell.column === column ? (cell.value ?? []) : [])));
    if (values.length === 0) return sql`false`;
    const listed = sql`select ${this.facts.asValueOf(column, sql`marked`)} from unnest([${joined(values)}]) as marks(marked)`;
    return sql`coalesce(${this.facts.value(column)} in (${listed}), false)`;
  }

  /** A row is compared on the columns that it had when it was marked, so a mark outlives a change of the target. */
  private isMarkedRow(right: boolean): Sql {
    const byColumns = new Map<string, { columns: string[]; rows: (string | null)[][] }>();
    for (const mark of this.marks.filter((each) => each.on === "row" && each.right === right)) {
      const cells = columnNames(this.table).flatMap((name) => mark.cells.find(({ column }) => column === name) ?? []);
      if (cells.length === 0) continue;
      const columns = cells.map(({ column }) => column);
      const group = byColumns.get(JSON.stringify(columns)) ?? { columns, rows: [] };
      group.rows.push(cells.map(({ value }) => value));
      byColumns.set(JSON.stringify(columns), group);
    }
    const tests = [...byColumns.values()].map(({ columns, rows }) => {
      const marked = fingerprint(
        columns.map((column, index) => this.facts.asValueOf(column, sql`cells[${index + 1}]`)),
      );
      return sql`${fingerprint(columns.map((column) => this.facts.value(column)))} in (
        select ${marked} from unnest(from_json(${JSON.stringify(rows)}, '[["varchar"]]')) as marks(cells))`;
    });
    return sql`(${joined([false, ...tests], " or ")})`;
  }
}
