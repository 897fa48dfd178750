import { append } from "@/algorithms/grouping";
import type { RecordId } from "@/core/table";
import type { RunContext } from "@/engine/runner";
import { joined, sql } from "@/engine/sql";
import type { Field } from "../rules/field";
import { type Doubt, doubtsIn } from "./doubts";
import { Cells, type Fix } from "./fix";
import type { Outcome, Repair } from "./passes";
import { rowQuestion } from "./questions";

const ROUND = 5;
const MOST_CANDIDATES = 2000;

/** Asks for a round of corrections, unless the last round had nothing to correct. */
export async function askAboutRows(
  { db, review }: Pick<RunContext, "db" | "review">,
  repair: Repair,
  outcome: Outcome,
): Promise<void> {
  const { ledger, corrections, open, rulebook } = repair;
  const isFruitless =
    corrections.length >= 2 * ROUND &&
    corrections.every(({ before, truth }) => [...truth].every(([field, text]) => before.get(field) === text));
  if (review.questionsLeft === 0 || isFruitless) return;
  const asked = corrections.flatMap(({ row }) => row ?? []);
  const chosen = mostTelling(doubtsIn(repair, outcome), asked, Math.min(ROUND, review.questionsLeft));
  if (chosen.size === 0) return;

  const suggested = new Cells<Fix>();
  for (const fix of outcome.suggestions) if (chosen.has(fix.row)) suggested.set(fix.field, fix.row, fix);
  const records = await db.rows<RecordId & { row: number }>(sql`
    select "row", _source as source, _key as key from origins where "row" in (${joined([...chosen.keys()])})`);
  const fields = [...rulebook.sheet.fields.values()];
  for (const [row, doubts] of chosen) {
    const cells = open.map((field) => {
      const fix = ledger.changeAt(field, row) ?? suggested.get(field, row);
      return {
        column: field.name,
        doubted: doubts.some((doubt) => doubt.field === field),
        proposal: fix ? { value: field.dictionary.text(fix.after), reason: fix.reason, sure: fix.sure } : null,
      };
    });
    review.ask(rowQuestion, {
      subject: {
        records: records.filter((record) => record.row === row).map(({ source, key }) => ({ source, key })),
        cells: Object.fromEntries(fields.map((field) => [field.name, ledger.originalAt(field, row)])),
      },
      detail: { cells },
      suggestion: { values: Object.fromEntries(open.map((field) => [field.name, field.textAt(row)])) },
    });
  }
}

/** Greedy cover: each row is the one whose doubts touch most cells, less what the rows before it will have shown. */
function mostTelling(doubts: readonly Doubt[], asked: readonly number[], wanted: number): Map<number, Doubt[]> {
  const byRow = new Map<number, Doubt[]>();
  for (const doubt of doubts) {
    for (const row of doubt.rows.toSorted((a, b) => a - b).slice(0, MOST_CANDIDATES)) append(byRow, row, doubt);
  }
  const chosen = new Map<number, Doubt[]>();
  const worth = (doubt: Doubt, row: number): number => {
    const { groupOf, needs, rows, urgency = 1 } = doubt;
    if (groupOf && [...asked, ...chosen.keys()].some((other) => groupOf[other] === groupOf[row])) return 0;
    const turns = [...chosen.values()].filter((own) => own.includes(doubt)).length;
    return turns >= needs ? 0 : (urgency * Math.log1p(rows.length)) / (1 + turns);
  };
  while (chosen.size < wanted) {
    let best = { row: -1, worth: 0 };
    for (const [row, own] of byRow) {
      if (chosen.has(row) || asked.includes(row)) continue;
      // A cell counts once, or the strangest rows would win, and they teach least about the rest.
      const byCell = new Map<Field, number>();
      for (const doubt of own) byCell.set(doubt.field, Math.max(byCell.get(doubt.field) ?? 0, worth(doubt, row)));
      const sum = [...byCell.values()].reduce((total, part) => total + part, 0);
      if (sum > best.worth + 1e-9 || (sum > best.worth - 1e-9 && row < best.row)) best = { row, worth: sum };
    }
    if (best.row < 0) break;
    chosen.set(best.row, byRow.get(best.row) ?? []);
  }
  return chosen;
}
