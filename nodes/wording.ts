import { FINISH, type QuestionKind } from "@/core/question";
import type { RecordId } from "@/core/table";
import { quotedList } from "@/core/words";
import { abbreviationQuestion, namePairQuestion } from "./clean/abbreviation-join/questions";
import { ruleInWords } from "./clean/abbreviation-join/report";
import { rowQuestion } from "./clean/repair/questions";
import { changeRuleQuestion, changeVerdict } from "./clean/review/questions";
import { clusterQuestion } from "./clean/standardise-values/questions";
import { joinQuestion } from "./discover/find-joins/questions";
import { approvalQuestion } from "./inspect/approve/questions";
import { auditQuestion } from "./integrate/evaluate-matches/questions";
import { cellOverride, spellingQuestion, valueQuestion } from "./integrate/golden-record/questions";
import { columnQuestion } from "./integrate/match-schemas/questions";
import { type PairExplanation, pairQuestion } from "./integrate/resolve-entities/questions";
import { transformationQuestion } from "./wrangle/harmonise-formats/questions";
import { rowMark, valueMark } from "./wrangle/select-mappings/questions";

/** A question and its answer in a line, for lists, exports and the sign-off page. */
export interface Words {
  readonly title: string;
  readonly about: string;
  readonly verdict: string;
}

interface Asked {
  readonly kind: string;
  readonly subject?: unknown;
  readonly detail?: unknown;
  readonly answer?: unknown;
}

type Wording = (asked: Asked) => Words | undefined;

function wording<Subject, Detail, Answer>(
  kind: QuestionKind<Subject, Detail, Answer>,
  /** A decision that nobody asked for may have no detail. */
  about: (subject: Subject, detail: Detail | undefined) => string,
  verdict: (answer: Answer, subject: Subject) => string,
): [string, Wording] {
  return [
    kind.kind,
    (asked) => {
      const subject = kind.subject.safeParse(asked.subject).data;
      const answer = kind.answer.safeParse(asked.answer).data;
      if (!subject) return undefined;
      return {
        title: kind.title,
        about: about(subject, kind.detail.safeParse(asked.detail).data),
        verdict: answer ? verdict(answer, subject) : "Skipped",
      };
    },
  ];
}

const LONGEST_NAME = 60;

function aboutPair({ records }: { records: readonly RecordId[] }, detail?: Pick<PairExplanation, "cells">): string {
  const ids = records.map(({ source, key }) => `${source} ${key}`);
  const names = (["left", "right"] as const).flatMap((side) => {
    const texts = (detail?.cells ?? []).flatMap((cell) => cell[side] ?? []);
    const name = texts.find(isMostlyLetters) ?? texts[0];
    return name === undefined ? [] : [...name].slice(0, LONGEST_NAME).join("");
  });
  return names.length === 2 ? `${names.join(" and ")} (${ids.join(", ")})` : ids.join(" and ");
}

/** A person knows a record by a name or a title, and not by a code. */
function isMostlyLetters(text: string): boolean {
  return 2 * (text.match(/\p{L}/gu)?.length ?? 0) > text.length;
}

function aboutRow({ cells }: { cells: readonly { column: string; value: string | null }[] }): string {
  return cells.map(({ column, value }) => `${column}: ${value ?? "empty"}`).join(", ");
}

function markVerdict({ right }: { right: boolean }): string {
  return right ? "Right" : "Wrong";
}

function pairVerdict({ match }: { match: boolean }): string {
  return match ? "Same" : "Different";
}

function aboutCell({ entity, column }: { entity: string; column: string }): string {
  return `${column} of ${entity}`;
}

function cellVerdict({ value }: { value: string | null }): string {
  return value === null ? "Empty" : `"${value}"`;
}

function rowVerdict(values: Readonly<Record<string, unknown>>, cells: Readonly<Record<string, string | null>>): string {
  const changed = Object.entries(values)
    .map(([column, value]) => ({ column, value: value === null ? null : String(value) }))
    .filter(({ column, value }) => value !== cells[column]);
  return changed.map((cell) => `${cell.column}: ${cellVerdict(cell)}`).join(", ") || "Right as it is";
}

export const WORDINGS: ReadonlyMap<string, Wording> = new Map([
  wording(pairQuestion, aboutPair, pairVerdict),
  wording(auditQuestion, aboutPair, pairVerdict),
  wording(rowMark, aboutRow, markVerdict),
  wording(valueMark, ({ column, value }) => `"${value}" in ${column}`, markVerdict),
  wording(
    columnQuestion,
    ({ source, column }) => `${column} in ${source}`,
    ({ target }) => (target === null ? "No match" : `Feeds ${target}`),
  ),
  wording(
    spellingQuestion,
    ({ column, from, to }) => `${from} → ${to} in ${column}`,
    ({ apply, reverse }, { from, to }) => (apply ? `Write "${reverse ? from : to}"` : "Keep apart"),
  ),
  wording(
    changeRuleQuestion,
    ({ column, rule }) => `${column}: ${rule}`,
    ({ apply, keepSure }) => (apply ? "Approved" : keepSure ? "Only its sure changes" : "Rejected"),
  ),
  wording(
    changeVerdict,
    ({ source, key, column, before, after }) =>
      `${column} of ${source} ${key}: ${before ?? "null"} → ${after ?? "null"}`,
    ({ apply }) => (apply ? "Approved" : "Rejected"),
  ),
  wording(
    joinQuestion,
    ({ table, columns, referencedTable, referencedColumns }) =>
      `${columns.join(", ")} in ${table} → ${referencedColumns.join(", ")} in ${referencedTable}`,
    ({ join }) => (join ? "A join" : "Not a join"),
  ),
  wording(abbreviationQuestion, ruleInWords, ({ apply }) => (apply ? "Approved" : "Rejected")),
  wording(namePairQuestion, ({ left, right }) => `${left} and ${right}`, pairVerdict),
  wording(
    clusterQuestion,
    ({ column, values }) => `${quotedList(values, 3)} in ${column}`,
    ({ write, apart }, { values }) =>
      values.every((value) => value === write || apart.includes(value))
        ? "Keep apart"
        : `Write "${write}"${apart.length > 0 ? `, except for ${quotedList(apart, 3)}` : ""}`,
  ),
  wording(
    transformationQuestion,
    ({ source, column }) => `The format of ${column} in ${source}`,
    ({ apply }) => (apply ? "Rewrite it" : "Leave it"),
  ),
  wording(
    rowQuestion,
    ({ records }) => records.map(({ source, key }) => `${source} ${key}`).join(),
    ({ values }, { cells }) => rowVerdict(values, cells),
  ),
  wording(valueQuestion, aboutCell, cellVerdict),
  wording(cellOverride, aboutCell, cellVerdict),
  wording(
    approvalQuestion,
    ({ table, request }) => `${table}: ${request}`,
    ({ approved, note }) => (approved ? "Approved" : "Refused") + (note ? `: ${note}` : ""),
  ),
]);

export function inWords(asked: Asked): Words {
  if (asked.kind === FINISH)
    return { title: "Finished early", about: "The remaining questions", verdict: "Left to Sluice" };
  const plain = (): Words => ({
    title: asked.kind,
    about: JSON.stringify(asked.subject),
    verdict: JSON.stringify(asked.answer),
  });
  return WORDINGS.get(asked.kind)?.(asked) ?? plain();
}
