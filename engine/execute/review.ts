import type { Json } from "@/core/json";
import type { Decision, Doubt, Question, QuestionKind } from "@/core/question";
import { questionId } from "../digest";
import type { Review } from "../runner";

const MOST_DOUBTS = 200;

/** One round of a node's questions. */
export class ReviewRound implements Review {
  readonly questions: Question[] = [];
  readonly doubts: Doubt[] = [];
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

  get doubtsLeft(): number {
    return this.questionsLeft + MOST_DOUBTS - this.doubts.length;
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
    if (this.questionsLeft <= 0) {
      this.doubt(kind, question);
      return false;
    }
    const open = this.opened(kind, question);
    if (open) this.questions.push({ ...open, suggestion: question.suggestion } as Question);
    return open !== undefined;
  }

  doubt<Subject, Detail, Answer>(
    kind: QuestionKind<Subject, Detail, Answer>,
    doubt: { subject: Subject; detail: Detail },
  ): void {
    const open = kind.precedents && this.doubts.length < MOST_DOUBTS && this.opened(kind, doubt);
    if (open) this.doubts.push(open);
  }

  /** Nothing if it has been decided, or raised already. */
  private opened<Subject, Detail, Answer>(
    kind: QuestionKind<Subject, Detail, Answer>,
    raised: { subject: Subject; detail: Detail },
  ): Doubt | undefined {
    const subject = kind.subject.parse(raised.subject);
    const id = questionId(kind, subject as Json);
    if (this.closed.has(id)) return undefined;
    this.closed.add(id);
    return { id, kind: kind.kind, subject, detail: raised.detail } as Doubt;
  }
}
