import type { CheckedConstraint } from "../rules/constraints";
import { NULL } from "../rules/field";
import { ruleName } from "../rules/settings";
import type { Fix } from "./fix";
import { Lexicon } from "./lexicon";

const MOST_WORDS = 100_000;

/** A pattern or range that a person wrote, and the values that are known to break it. */
export class Demand {
  private readonly offending: ReadonlyMap<number, number>;
  private readonly banned: ReadonlySet<number>;

  constructor(readonly checked: CheckedConstraint) {
    this.offending = new Map([...checked.breaking].map((row) => [row, checked.field.at(row)]));
    this.banned = new Set(this.offending.values());
  }

  /** The rows that have yet to be mended, each with its value. */
  get broken(): [row: number, code: number][] {
    return [...this.offending].filter(([row, code]) => this.checked.field.at(row) === code);
  }

  forbids({ field, after }: Fix): boolean {
    return field === this.checked.field && !this.checked.rule.whenColumn && this.banned.has(after);
  }

  /** The one valid value of the column that is a slip away. With none, emptying the cell is only suggested. */
  fixes(): Fix[] {
    const { field, rule } = this.checked;
    const { dictionary } = field;
    const { broken } = this;
    const mayRespell = broken.length > 0 && rule.kind === "pattern" && field.distinct <= MOST_WORDS;
    const lexicon = new Lexicon(
      mayRespell ? dictionary.texts.filter((_, code) => field.count(code) > 0 && !this.banned.has(code)).sort() : [],
    );
    const name = ruleName(rule);
    return broken.map(([row, code]) => {
      const { words, slips } = lexicon.nearest(dictionary.text(code) ?? "");
      const [word] = words;
      if (word === undefined || words.length > 1 || slips > 1) {
        const reason = "It breaks the rule, and nothing shows what it should be.";
        return { row, field, after: NULL, rule: `Empty it unless ${name}`, reason, confidence: 0.3, sure: false };
      }
      const after = dictionary.codeOf(word);
      // Among values that seldom repeat, the nearest is probably another record's.
      const sure = !rule.whenColumn && (slips === 0 || field.count(after) >= 3);
      const reason = "It is the only valid value in the column that is so near.";
      return {
        row,
        field,
        after,
        rule: `The nearest value such that ${name}`,
        reason,
        confidence: sure ? 0.95 : 0.6,
        sure,
      };
    });
  }
}
