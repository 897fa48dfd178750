import type { Json } from "@/core/json";
import type { Decision, Question, QuestionKind } from "@/core/question";
import { questionId } from "../digest";
import type { Review } from "../runner";

/** One round of a node's questions. */
export class ReviewRound implements Review {
  readonly questions: Question[] = [];
  private readonly closed: Set<string>;

  constructor(
    private readonly made: readonly Decision[],
    private readonly budget: number,
  ) {
    this.closed = new Set(made.map((decision) => decision.question));
  }

  get questionsLeft(): number {
    return this.budget - this.questions.length;
  }

  decisions<Subject, Answer>({
    kind,
  }: QuestionKind<Subject, unknown, Answer>): { subject: Subject; answer: Answer | null }[] {
    return this.made
      .filter((decision) => decision.kind === kind)
      .map(({ subject, answer }) => ({ subject: subject as Subject, answer: answer as Answer | null }));
  }

  ask<Subject, Detail, Answer>(
    kind: QuestionKind<Subject, Detail, Answer>,
    question: { subject: Subject; detail: Detail; suggestion: Answer },
  ): boolean {
    const subject = kind.subject.parse(question.subject);
    const id = questionId(kind, subject as Json);
    if (this.questionsLeft <= 0 || this.closed.has(id)) return false;
    this.closed.add(id);
    this.questions.push({ ...question, id, kind: kind.kind, subject } as Question);
    return true;
  }
}
