import { joined, type Sql, sql } from "@/engine/sql";
import type { ColumnRule } from "./settings";

/** Why an offered value won or lost. A working table holds the code, and the provenance the sentence. */
export const REASON = {
  only: 0,
  agreed: 1,
  placeholder: 2,
  variant: 3,
  bestSpelling: 4,
  voted: 5,
  outvoted: 6,
  tieWon: 7,
  tieLost: 8,
  ruled: 9,
  ruledOut: 10,
  combined: 11,
  together: 12,
  apart: 13,
  confirmed: 14,
  overruled: 15,
  // In rising order of authority.
  known: 16,
  answered: 17,
  byHand: 18,
} as const;

/** The sentence for `reason`, over a row of a field's verdicts. `accuracy` is that of the row's source. */
export function reasonInWords(rule: ColumnRule, accuracy: Sql): Sql {
  const tally = sql`agreeing || ' of ' || offers || if(agreeing = 1, ' records gives it', ' records give it')`;
  const backing =
    rule.take === "frequent"
      ? sql`${tally} || '.'`
      : sql`${tally} || ', and this source is right about ' || ${accuracy} || '% of the time in this column.'`;
  const [ruled, ruledOut] = ruleInWords(rule);
  const sentences: Record<Exclude<keyof typeof REASON, "known" | "answered" | "byHand">, Sql | string> = {
    only: "The only value on offer.",
    agreed: "All records that have a value agree.",
    placeholder: "A placeholder, not a value.",
    variant: "Another way of writing the chosen value.",
    bestSpelling: "The preferred way of writing the value that all records give.",
    voted: sql`'The best supported value: ' || ${backing}`,
    outvoted: sql`'Another value is better supported: ' || ${backing}`,
    tieWon: "The support is even. This value is more usual or fuller, or its source does better in other columns.",
    tieLost: "The support is even. Another value is more usual or fuller, or its source does better in other columns.",
    ruled,
    ruledOut,
    combined: rule.take === "sum" ? "Added to the sum." : "All values are kept.",
    together: "Taken from one record, with the other columns of its group.",
    apart: "The columns of its group are taken from another record.",
    confirmed: "It agrees with the value that a person gave.",
    overruled: "A person gave another value.",
  };
  const branches = Object.entries(sentences).map(
    ([name, sentence]) => sql`when ${REASON[name as keyof typeof REASON]} then ${sentence}`,
  );
  return sql`case reason ${joined(branches, " ")} end`;
}

export const PIN_IN_WORDS = sql`case reason
  when ${REASON.known} then 'Verified in the known rows.'
  when ${REASON.answered} then 'Verified by an answer.'
  else 'Set by hand.' end`;

function ruleInWords(rule: ColumnRule): [won: string, lost: string] {
  switch (rule.take) {
    case "recent":
      return [`The most recent value by "${rule.by}".`, `Another value is more recent by "${rule.by}".`];
    case "priority":
      return ["Its source has the highest priority.", "Another source has a higher priority."];
    case "always":
      return ["This value always wins.", `"${rule.value}" always wins.`];
    default:
      return [`The ${rule.take} value.`, `Not the ${rule.take} value.`];
  }
}
