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
  const parsed = questionKind(catalog, kind).answer.safeParse(answer);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) =>
    path.length ? `"${path.join(".")}": ${message}` : message,
  );
  throw new UserError(`The answer to question "${id}" does not fit. ${faults.join("; ")}.`);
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
