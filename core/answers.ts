import type { z } from "zod";
import { UserError } from "./errors";
import type { Catalog } from "./node";
import { type Decision, FINISH, type Question, type QuestionKind } from "./question";
import type { StepResult } from "./result";

export function questionKind(catalog: Catalog, kind: string): QuestionKind {
  const found = [...catalog.values()].flatMap((spec) => spec.asks ?? []).find((asked) => asked.kind === kind);
  if (!found) throw new UserError(`There is no kind of question called "${kind}".`);
  return found;
}

/** Checks an answer against its question's kind. Null skips the question. */
export function parseAnswer(
  catalog: Catalog,
  { id, kind }: Pick<Question, "id" | "kind">,
  answer: unknown,
): Decision["answer"] {
  if (answer === null) return null;
  return fitted(questionKind(catalog, kind).answer, answer, `The answer to question "${id}"`);
}

/** Checks a subject against its kind of question, and brings it to the form that gives the question its id. */
export function parseSubject(catalog: Catalog, kind: string, subject: unknown): Decision["subject"] {
  return fitted(questionKind(catalog, kind).subject, subject, `The subject of a "${kind}" decision`);
}

function fitted<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) =>
    path.length ? `"${path.join(".")}": ${message}` : message,
  );
  throw new UserError(`${what} does not fit. ${faults.join("; ")}.`);
}

/** The decision to ask no more about the input that this result was made from. */
export function finishing(node: string, { recipe }: StepResult): Decision {
  return {
    question: `${FINISH}-${recipe.inputs.slice(0, 20)}`,
    kind: FINISH,
    node,
    subject: {},
    answer: {},
    basis: recipe.inputs,
  };
}

/** The questions of a node's result that still wait for a person. */
export function openQuestions(node: string, result: StepResult, decisions: readonly Decision[]): Question[] {
  const decided = new Set(decisions.filter((decision) => decision.node === node).map((decision) => decision.question));
  return decided.has(finishing(node, result).question) ? [] : result.questions.filter(({ id }) => !decided.has(id));
}
