import { grouped } from "@/algorithms/grouping";
import { type Field, NULL } from "../rules/field";
import type { Correction } from "./corrections";
import type { Dispute } from "./disputes";
import type { Fix } from "./fix";
import { type Oddity, oddityIn } from "./oddities";
import type { Outcome, Repair } from "./passes";
import { ruleKey } from "./track-record";

/** Something about many cells of a column that one corrected row would throw light on. */
export interface Doubt {
  readonly field: Field;
  readonly rows: readonly number[];
  /** How many corrected rows it takes to settle. */
  readonly needs: number;
  /** Above one while it has hardly been put to the test. */
  readonly urgency?: number;
  /** Rows in one group would teach the same thing twice. */
  readonly groupOf?: Int32Array;
  /** Set if a clean table could raise it too, so that it counts only where there are other faults. */
  readonly isSlight?: boolean;
}

const SAMPLE_ROWS = 20_000;
const LEAST_CELLS = 10;
const ANSWERS_FOR_A_VOTE = 20;
const ANSWERS_TO_GIVE_UP = 3;

/** What is still open after a repair. A table with nothing to suggest and nothing written in two ways has no doubts. */
export function doubtsIn(repair: Repair, { suggestions, disputes }: Outcome): Doubt[] {
  const { open, corrections, ledger } = repair;
  const plain = [
    ...byRule(
      suggestions.filter(({ confidence }) => confidence >= 0.3),
      3,
    ),
    ...open.flatMap((field) => oddForms(field, corrections)),
  ];
  const changes = [...ledger.changes()];
  if (corrections.length === 0 && plain.every(({ isSlight }) => isSlight && changes.length === 0)) return [];
  // A fault that rules could mend in some rows may be left in others, where only its form gives it away.
  const telling = changes.filter(({ rule }) => rule.startsWith("Extra text"));
  const isUntaught = ({ field }: Doubt): boolean => corrections.filter((one) => isChanged(one, field)).length < 2;
  const votes = disputes.flatMap((dispute) => disputedVote(dispute, corrections));
  return [...plain, ...byRule(telling, 2).filter(isUntaught), ...votes];
}

function byRule(fixes: readonly Fix[], needs: number): Doubt[] {
  return [...grouped(fixes, ruleKey).values()].flatMap((all) =>
    all[0] ? { field: all[0].field, rows: all.map(({ row }) => row), needs } : [],
  );
}

function isChanged({ before, truth }: Correction, field: Field): boolean {
  return truth.has(field) && truth.get(field) !== before.get(field);
}

/** Placeholders, and rival ways to write a column, unless a corrected row has shown them already. */
function oddForms(field: Field, corrections: readonly Correction[]): Doubt[] {
  if (field.type !== "VARCHAR") return [];
  const oddityOf = oddityIn(field);
  const formOf = (text: string | null): Oddity | undefined => {
    const code = field.dictionary.codeOf(text);
    if (text === null || field.dictionary.standIns.has(code)) return undefined;
    return code < NULL ? { name: JSON.stringify(text), isTelling: false } : oddityOf(text);
  };
  const seen = new Set(
    corrections.flatMap(({ before, truth }) =>
      [before.get(field), truth.get(field)].map((text) => formOf(text ?? null)?.name),
    ),
  );
  const odd = Array.from({ length: Math.min(SAMPLE_ROWS, field.codes.length) }).flatMap((_, row) => {
    const form = formOf(field.textAt(row));
    return form && !seen.has(form.name) ? { ...form, row } : [];
  });
  return [...grouped(odd, ({ name }) => name).values()]
    .filter(({ length }) => length >= LEAST_CELLS)
    .map((alike) => ({
      field,
      rows: alike.map(({ row }) => row),
      needs: 1,
      isSlight: 2 * alike.filter(({ isTelling }) => isTelling).length < alike.length,
    }));
}

/** The rows that a loose dependency would change, for as long as corrections do not show that they are meant to differ. */
function disputedVote(
  { ballot: { field, groupOf }, rows, blanks }: Dispute,
  corrections: readonly Correction[],
): Doubt[] {
  const disputed = new Set(rows);
  const tests = corrections.filter(({ row }) => disputed.has(row ?? NULL));
  const isUnfounded = tests.length >= ANSWERS_TO_GIVE_UP && !tests.some((one) => isChanged(one, field));
  const kinds = [rows.filter((row) => blanks.has(row)), rows.filter((row) => !blanks.has(row))];
  return kinds.flatMap((some) => {
    const tried = tests.filter(({ row }) => some.includes(row ?? NULL)).length;
    return isUnfounded
      ? []
      : { field, rows: some, needs: ANSWERS_FOR_A_VOTE, groupOf, urgency: tried < ANSWERS_TO_GIVE_UP ? 2 : 1 };
  });
}
