import { inWords } from "@/nodes/wording";
import type { Outputs } from "../api";

/** The questions that one node has put at one time. */
export type Round = Outputs["inbox"]["list"][number];
export type Asked = Round["questions"][number];

/** A null answer skips the question. */
export interface Reply {
  readonly question: string;
  readonly answer: unknown;
}

/** It stays the same when another run takes over the round. */
export function roundKey({ projectId, identity, result }: Round): string {
  return JSON.stringify([projectId, identity, result]);
}

export function roundTitle({ questions }: Round): string {
  const firstOfKind = new Map(questions.map((asked) => [asked.kind, asked]));
  return [...firstOfKind.values()].map((asked) => inWords(asked).title).join(", ");
}

/** A round as it will be once the server has these replies. */
export function withReplies(round: Round, replies: readonly Reply[]): Round {
  const answers = new Map(replies.map(({ question, answer }) => [question, answer]));
  const questions = round.questions.map((asked) =>
    answers.has(asked.id) ? { ...asked, decided: true, decidedBy: null, answer: answers.get(asked.id) } : asked,
  );
  return { ...round, questions, open: Math.min(round.open, questions.filter(({ decided }) => !decided).length) };
}

/** The open question after this one, going round to the start. */
export function nextOpen({ questions }: Round, after: string): Asked | undefined {
  const place = questions.findIndex(({ id }) => id === after);
  return [...questions.slice(place + 1), ...questions.slice(0, place)].find(({ decided }) => !decided);
}

/** The round to show after `last`: itself while it is open, then its node's next one, then another of its run. */
export function successor(rounds: readonly Round[], last: Round): Round | undefined {
  return (
    rounds.find((round) => roundKey(round) === roundKey(last)) ??
    rounds.find(({ projectId, identity }) => projectId === last.projectId && identity === last.identity) ??
    rounds.find(({ runId }) => runId === last.runId)
  );
}
