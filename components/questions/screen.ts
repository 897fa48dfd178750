import type { ComponentType } from "react";

export interface ScreenProps<Subject = unknown, Detail = unknown, Answer = unknown> {
  subject: Subject;
  /** Missing for a decision that nobody asked for. */
  detail: Detail | undefined;
  /** The node's own judgement, while the question is in the inbox. */
  suggestion: Answer | undefined;
  /** The answer that stands, if any. */
  answer: Answer | undefined;
  /** The node that waits for the answer, while one does, and its provisional result. */
  asker?: { runId: string; node: string; result: string };
  onAnswer(answer: Answer): void;
}

type Parsed<Schema> = Schema extends { parse(value: unknown): infer Value } ? Value : never;

/** The props of the screen for a kind of question. */
export type PropsFor<Kind extends Record<"subject" | "detail" | "answer", unknown>> = ScreenProps<
  Parsed<Kind["subject"]>,
  Parsed<Kind["detail"]>,
  Parsed<Kind["answer"]>
>;

export interface Screen {
  readonly View: ComponentType<ScreenProps>;
  /** Whether the node's suggestion is shown, and can be accepted. */
  readonly suggests: boolean;
  /** Whether the screen is a form, filled in with the suggestion, that Enter sends. */
  readonly isForm?: boolean;
  /** Whether the node can go on without an answer. */
  readonly optional: boolean;
}
