import type { z } from "zod";
import type { Json } from "./json";
import type { Precedents } from "./precedent";

type JsonObject = { readonly [key: string]: Json | undefined };

/** One kind of thing that a node can ask a person. */
export interface QuestionKind<Subject = JsonObject, Detail = Json, Answer = JsonObject> {
  readonly kind: string;
  /** What the inbox calls a group of these, such as "Record pairs". */
  readonly title: string;
  /**
   * What the question is about, in terms that outlive a run. It alone gives the question its id, so the schema must
   * bring equal subjects to one form: a pair of records, for instance, to one order.
   */
  readonly subject: z.ZodType<Subject>;
  /** What the person needs to see in order to answer. */
  readonly detail: z.ZodType<Detail>;
  readonly answer: z.ZodType<Answer>;
  readonly precedents?: Precedents<NoInfer<Subject>, NoInfer<Detail>, NoInfer<Answer>>;
}

export function defineQuestion<Subject extends JsonObject, Detail extends Json, Answer extends JsonObject>(
  kind: QuestionKind<Subject, Detail, Answer>,
): QuestionKind<Subject, Detail, Answer> {
  return kind;
}

export type Question = {
  readonly id: string;
  readonly kind: string;
  readonly subject: JsonObject;
  readonly detail: Json;
  /** The node's own best judgement, which "accept" in the inbox makes the answer. */
  readonly suggestion: JsonObject;
};

/** What a node is unsure of, whether or not it may ask. An earlier decision can settle it. */
export type Doubt = Omit<Question, "suggestion">;

/** The kind of the decision "ask me no more about this input". */
export const FINISH = "finish";

export type Decision = {
  readonly question: string;
  readonly kind: string;
  /** The identity of the node that it was made for. */
  readonly node: string;
  readonly subject: JsonObject;
  /** Null when the question was skipped. */
  readonly answer: JsonObject | null;
  /** The digest of the input that the question was asked about; null for a decision that nobody asked for. */
  readonly basis: string | null;
};
