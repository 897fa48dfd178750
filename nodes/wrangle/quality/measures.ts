import { UserError } from "@/core/errors";
import { columnNames, type Table } from "@/core/table";
import { checkPattern } from "@/engine/pattern";
import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { checkExpression } from "@/engine/user-sql";
import { asText, fits, TEXT } from "../../integrate/column-types";
import { fingerprint, numberColumns } from "../values";
import { type Authority, authoritiesOn, type Evidence, Facts, knownValues } from "./facts";
import { type Criterion, criterionName, SQL_TYPES, type ValueType } from "./settings";
import { Verdicts } from "./verdicts";

/** A criterion in SQL, over the facts. */
export type Measure =
  /** Each row scores from 0 to 1, and the table scores the mean. */
  | { readonly kind: "mean"; readonly score: Sql; readonly volatile?: boolean }
  /** A row may cover a known value, and the table scores the share `of` them that it covers. */
  | { readonly kind: "coverage"; readonly covers: Sql; readonly of: number };

/** A column identifies an authority's rows if this share of its values are distinct. */
const KEY_SHARE = 0.9;

/** Turns criteria on one table into SQL. */
export class Measurer {
  readonly facts: Facts;
  readonly verdicts: Verdicts;
  private readonly reference: readonly Authority[];
  private readonly trusted: readonly Authority[];

  constructor(
    private readonly session: Pick<Session, "db" | "tables">,
    private readonly table: Table,
    { reference = [], master = [], marks = [], target }: Evidence,
  ) {
    this.facts = new Facts(table, numberColumns(table, [target, ...reference, ...master]));
    this.verdicts = new Verdicts(table, marks, this.facts);
    this.reference = authoritiesOn(this.facts, reference, session.tables);
    this.trusted = authoritiesOn(this.facts, [...reference, ...master], session.tables);
  }

  get hasReference(): boolean {
    return this.reference.length > 0;
  }

  async measure(criterion: Criterion): Promise<Measure> {
    if (criterion.measure === "sql") return this.own(criterion.expression);
    const { column } = criterion;
    if (column !== undefined && !columnNames(this.table).includes(column)) {
      throw new UserError(`"${criterionName(criterion)}" cannot be measured: "${this.table.name}" has no such column.`);
    }
    const columns = column === undefined ? columnNames(this.table) : [column];
    const scored = (score: Sql): Measure => ({ kind: "mean", score });
    switch (criterion.measure) {
      case "completeness":
        return scored(mean(columns.map((name) => sql`${this.facts.value(name)} is not null`)));
      case "consistency":
        return scored(mean(this.ties(criterion, this.reference).map((tie) => this.consistency(tie))));
      case "coverage":
        return this.coverage(this.ties(criterion, []));
      case "accuracy":
        return scored(await this.accuracy(columns, column === undefined));
      case "relevance":
        return scored(this.relevance(columns, column === undefined));
      case "type":
        return scored(this.conformity(criterion.column, criterion.type));
      case "pattern":
        await checkPattern(this.session.db, criterion.pattern);
        return scored(this.facts.read(sql`regexp_full_match(${this.text(criterion.column)}, ${criterion.pattern})`));
    }
  }

  /** The authorities that speak to a criterion, each cut down to its columns. The `preferred` do, if any of them can. */
  private ties(criterion: Criterion & { column?: string }, preferred: readonly Authority[]): Tie[] {
    const { column } = criterion;
    for (const authorities of [preferred, this.trusted]) {
      const wanted = column === undefined ? authorities.map(({ columns }) => columns) : [[column]];
      const ties = wanted.flatMap((columns) => {
        const known = knownValues(authorities, columns);
        return known ? { columns, known, authorities } : [];
      });
      if (ties.length > 0) return ties;
    }
    const lack = column === undefined ? "that shares a column with the table" : `with a column "${column}"`;
    throw new UserError(`"${criterionName(criterion)}" needs reference data ${lack}. Connect some, or remove it.`);
  }

  /** Values that are each known, but not together, earn half. */
  private consistency({ columns, known, authorities }: Tie): Sql {
    const isKnown = (names: readonly string[], values: Sql | undefined): Sql =>
      this.facts.derive(sql`${this.print(names)} in ${values ?? sql`(null)`}`);
    if (columns.length === 1) return isKnown(columns, known);
    const apart = mean(columns.map((name) => isKnown([name], knownValues(authorities, [name]))));
    return sql`if(${isKnown(columns, known)}, 1, ${apart} / 2)`;
  }

  /** For the whole row, it is the rows of the widest authority that are to be covered. */
  private async coverage(ties: readonly Tie[]): Promise<Measure> {
    const { columns, known } = ties.reduce((widest, tie) =>
      tie.columns.length > widest.columns.length ? tie : widest,
    );
    const covers = this.facts.derive(sql`if(${this.print(columns)} in ${known}, ${this.print(columns)}, null)`);
    return { kind: "coverage", covers, of: await this.session.db.number(sql`select count(*) from ${known}`) };
  }

  /** 1 for right, 0 for wrong and ½ for neither, so that a column's mean is ½ (1 + (right − wrong) / values). */
  private relevance(columns: readonly string[], isRow: boolean): Sql {
    const ofValues = mean(columns.map((name) => sql`coalesce(${this.verdicts.onValue(name)}::int, 0.5)`));
    return isRow ? sql`coalesce(${this.verdicts.onRow()}::int, ${ofValues})` : ofValues;
  }

  /**
   * A value that has been judged scores 1 or 0, and any other what the judged ones of its source and column do, by
   * Laplace's rule. A row is as accurate as its most doubtful value.
   */
  private async accuracy(columns: readonly string[], isRow: boolean): Promise<Sql> {
    const estimate = (verdict: Sql, witness: Sql): Sql => {
      // A mark that has spread to many rows is still one piece of evidence.
      const judged = (test: Sql): Sql => sql`count(distinct if(${test}, ${witness}, null)) over (partition by _source)`;
      return sql`coalesce(${verdict}::int, (${judged(verdict)} + 1) / (${judged(sql`${verdict} is not null`)} + 2))`;
    };
    const scores: Sql[] = [];
    for (const column of columns) {
      const value = this.facts.value(column);
      const verdict = sql`coalesce(${this.verdicts.onValue(column)}, ${await this.confirmation(column)})`;
      scores.push(sql`if(${value} is null, null, ${estimate(verdict, value)})`);
    }
    if (!isRow) return sql`least(${joined(scores)})`;
    const marked = this.facts.derive(this.verdicts.marked());
    return sql`coalesce(${marked}::int, least(${joined([estimate(marked, sql`_key`), ...scores])}))`;
  }

  /** Whether a value is the one that an authority gives for the row's key. Null if it does not know the key. */
  private async confirmation(column: string): Promise<Sql> {
    const checks: Sql[] = [];
    for (const authority of this.trusted.filter(({ columns }) => columns.includes(column))) {
      const key = await this.keyOf(authority);
      if (key === undefined || key === column) continue;
      const has = (...names: string[]): Sql => sql`${this.print(names)} in ${knownValues([authority], names) ?? null}`;
      checks.push(this.facts.derive(sql`if(${has(key)}, ${has(key, column)}, null)`));
    }
    return sql`coalesce(${joined([...checks, sql`null::boolean`])})`;
  }

  private async keyOf({ columns, rows }: Authority): Promise<string | undefined> {
    const shares = columns.map((name) => sql`count(distinct ${ident(name)}) / greatest(1, count(*))`);
    const [found] = await this.session.db.rows<{ shares: number[] }>(
      sql`select [${joined(shares)}] as shares from (select distinct * from ${rows})`,
    );
    const best = Math.max(...(found?.shares ?? []));
    return best >= KEY_SHARE ? columns[found?.shares.indexOf(best) ?? -1] : undefined;
  }

  private conformity(column: string, type: ValueType): Sql {
    const text = this.text(column);
    return this.facts.read(sql`${text} is not null and ${fits(text, TEXT, SQL_TYPES[type])}`);
  }

  private async own(expression: string): Promise<Measure> {
    const { sql: checked, volatile } = await checkExpression(this.session.db, expression);
    const score = this.facts.read(sql`least(1, greatest(0, coalesce(${checked}::double, 0)))`);
    return { kind: "mean", score, volatile };
  }

  private text(column: string): Sql {
    return asText(ident(column), this.table.columns.find(({ name }) => name === column)?.type ?? TEXT);
  }

  private print(columns: readonly string[]): Sql {
    return fingerprint(columns.map((name) => this.facts.value(name)));
  }
}

interface Tie {
  readonly columns: readonly string[];
  readonly known: Sql;
  readonly authorities: readonly Authority[];
}

function mean(scores: readonly Sql[]): Sql {
  const terms = scores.map((score) => sql`coalesce((${score})::double, 0)`);
  return sql`((${joined([0, ...terms], " + ")}) / ${Math.max(1, scores.length)})`;
}
