import type { Database } from "@/engine/database";
import type { Review } from "@/engine/runner";
import { type Sql, sql } from "@/engine/sql";
import { changeRuleQuestion, changeVerdict } from "../review/questions";
import type { Field } from "../rules/field";
import type { Sheet } from "../rules/sheet";
import { rowsOf } from "./corrections";
import { Cells, type Fix } from "./fix";
import { ruleKey } from "./track-record";

interface Entry {
  /** The last fix, with the reasons of all. */
  readonly fix: Fix;
  /** What the cell has held before, the original first. */
  readonly past: readonly number[];
}

/** Makes changes in the sheet and keeps account of them. No cell takes a value twice, so repair cannot go round in circles. */
export class Ledger {
  private readonly entries = new Cells<Entry>();
  private readonly closed = new Cells<true>();
  private readonly turnedDown: Fix[] = [];
  private readonly rejectedCells = new Cells<true>();
  private readonly rejectedRules = new Set<string>();

  /** Knows what people have rejected, so that no later change builds on one that will not be made. */
  static async open(db: Database, review: Review, { fields }: Sheet): Promise<Ledger> {
    const ledger = new Ledger();
    for (const { subject, answer } of review.decisions(changeRuleQuestion)) {
      const field = fields.get(subject.column);
      if (field && answer?.apply === false && !answer.keepSure)
        ledger.rejectedRules.add(ruleKey({ field, rule: subject.rule }));
    }
    const cells = review
      .decisions(changeVerdict)
      .flatMap(({ subject, answer }) => (answer?.apply === false ? subject : []));
    for (const [index, row] of (await rowsOf(db, cells)).entries()) {
      const field = fields.get(cells[index]?.column ?? "");
      if (field && row !== null && field.textAt(row) === cells[index]?.before)
        ledger.rejectedCells.set(field, row, true);
    }
    return ledger;
  }

  /** No more changes to a cell. */
  close(field: Field, row: number): void {
    this.closed.set(field, row, true);
  }

  accepts({ field, row, after }: Fix): boolean {
    return (
      after !== field.at(row) && !this.closed.get(field, row) && !this.entries.get(field, row)?.past.includes(after)
    );
  }

  /** Makes the fixes that are sure, and says how many. */
  apply(fixes: readonly Fix[]): number {
    let made = 0;
    for (const fix of fixes) {
      if (!fix.sure || !this.accepts(fix)) continue;
      const { field, row } = fix;
      const earlier = this.entries.get(field, row);
      if (this.rejectedCells.get(field, row) || (this.rejectedRules.size > 0 && this.rejectedRules.has(ruleKey(fix)))) {
        this.turnedDown.push(fix);
        this.close(field, row);
        continue;
      }
      const whole = earlier ? { ...fix, reason: `${earlier.fix.reason} Then: ${fix.reason}` } : fix;
      this.entries.set(field, row, { fix: whole, past: [...(earlier?.past ?? []), field.at(row)] });
      field.set(row, fix.after);
      made++;
    }
    return made;
  }

  changeAt(field: Field, row: number): Fix | undefined {
    return this.entries.get(field, row)?.fix;
  }

  originalAt(field: Field, row: number): string | null {
    return field.dictionary.text(this.entries.get(field, row)?.past[0] ?? field.at(row));
  }

  *changes(): Generator<Fix> {
    for (const { fix } of this.entries.values()) yield fix;
  }

  /** All that was made or rejected, and these suggestions, as `applyProposals` takes them. */
  async proposals(db: Database, suggestions: readonly Fix[]): Promise<Sql> {
    await db.run(sql`
      create table fixes ("row" int, "column" varchar, after varchar, rule varchar, reason varchar, confidence double, sure boolean)`);
    const appender = await db.connection.createAppender("fixes");
    for (const fixes of [this.changes(), this.turnedDown, suggestions]) {
      for (const { row, field, after, rule, reason, confidence, sure } of fixes) {
        appender.appendInteger(row);
        for (const text of [field.name, field.dictionary.text(after), rule, reason])
          text === null ? appender.appendNull() : appender.appendVarchar(text);
        appender.appendDouble(confidence);
        appender.appendBoolean(sure);
        appender.endRow();
      }
    }
    appender.closeSync();
    return sql`select _source, _key, fixes.* exclude ("row") from fixes join origins using ("row")`;
  }
}
