import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { toast } from "sonner";
import { messageOf } from "@/core/errors";
import { api, client, queryClient } from "../api";
import { type Reply, type Round, roundKey, withReplies } from "./rounds";

/** What one gesture did. */
interface Deed {
  readonly round: Round;
  /** The questions that were open before it. */
  readonly closed: string[];
  /** The answers that it replaced. */
  readonly replaced: Reply[];
}

interface Unsaved {
  readonly key: string;
  apply(round: Round): Round;
}

export interface Review {
  /** The rounds that have an open question, with answers that are still on their way counted in. */
  readonly rounds: { data: Round[] | undefined; error: { message: string } | null };
  readonly isSaving: boolean;
  /** While true, the question on the screen is about to change, so no answer is taken. */
  readonly isUndoing: boolean;
  readonly canUndo: boolean;
  answer(round: Round, replies: Reply[]): void;
  finish(round: Round): void;
  undo(): void;
}

/** Answers show at once, and are saved in the order given. `goBack` is told of a question that is open again. */
export function useReview(projectId: string | undefined, goBack: (round: Round, question?: string) => void): Review {
  // Nothing is kept from the last visit, whose questions may have been answered since.
  const listing = api.inbox.list.queryOptions({ projectId }, { refetchInterval: 1000, gcTime: 0 });
  const { data, error } = useQuery(listing);
  const [unsaved, setUnsaved] = useState<Unsaved[]>([]);
  const [undoing, setUndoing] = useState(0);
  const deeds = useRef<Deed[]>([]);
  const queue = useRef(Promise.resolve());

  function enqueue(work: () => Promise<void>, done: () => void): void {
    queue.current = queue.current
      .then(work)
      .catch((fault: unknown) => void toast.error(`That was not saved. ${messageOf(fault)}`))
      .finally(done);
  }

  function save(round: Round, apply: Unsaved["apply"], send: () => Promise<Deed>): void {
    const change = { key: roundKey(round), apply };
    setUnsaved((changes) => [...changes, change]);
    enqueue(
      async () => {
        const deed = await send().catch((fault: unknown) => {
          goBack(round);
          throw fault;
        });
        deeds.current.push(deed);
        // A poll from before the save would bring the question back for a moment.
        await queryClient.cancelQueries(listing);
        queryClient.setQueryData(listing.queryKey, (rounds) => rounds && applied(rounds, [change]));
        void queryClient.invalidateQueries(api.inbox.count.pathFilter());
      },
      () => setUnsaved((changes) => changes.filter((other) => other !== change)),
    );
  }

  async function undoLast(): Promise<void> {
    const deed = deeds.current.at(-1);
    if (!deed) return;
    const runId = await revert(deed, queryClient.getQueryData(listing.queryKey) ?? []);
    deeds.current.pop();
    await queryClient.cancelQueries(listing);
    await queryClient.fetchQuery(listing);
    goBack({ ...deed.round, runId }, deed.replaced[0]?.question ?? deed.closed[0]);
  }

  return {
    // The cache is read, since `data` lags behind it by a tick, and so behind `unsaved`.
    rounds: {
      data: data && applied(queryClient.getQueryData(listing.queryKey) ?? data, unsaved).filter(({ open }) => open > 0),
      error,
    },
    isSaving: unsaved.length > 0,
    isUndoing: undoing > 0,
    canUndo: deeds.current.length + unsaved.length > 0,
    answer: (round, replies) =>
      save(
        round,
        (now) => withReplies(now, replies),
        () => sendReplies(round, replies),
      ),
    finish: (round) =>
      save(
        round,
        (now) => ({ ...now, open: 0 }),
        async () => {
          const { question } = await client.inbox.finish.mutate({ runId: round.runId, node: round.node });
          return { round, closed: [question], replaced: [] };
        },
      ),
    undo() {
      setUndoing((count) => count + 1);
      enqueue(undoLast, () => setUndoing((count) => count - 1));
    },
  };
}

function applied(rounds: readonly Round[], changes: readonly Unsaved[]): Round[] {
  return rounds.map((round) =>
    changes.reduce((now, { key, apply }) => (key === roundKey(round) ? apply(now) : now), round),
  );
}

async function sendReplies(round: Round, replies: Reply[]): Promise<Deed> {
  await client.inbox.answer.mutate({ runId: round.runId, node: round.node, answers: replies });
  const touched = round.questions.filter(({ id }) => replies.some(({ question }) => question === id));
  return {
    round,
    closed: touched.filter(({ decided }) => !decided).map(({ id }) => id),
    replaced: touched.filter(({ decided }) => decided).map(({ id, answer }) => ({ question: id, answer })),
  };
}

/** Gives the run that waits on the round afterwards. */
async function revert({ round, closed, replaced }: Deed, rounds: readonly Round[]): Promise<string> {
  const { projectId, identity, result, runId, node } = rounds.find((now) => roundKey(now) === roundKey(round)) ?? round;
  if (replaced.length > 0) await client.inbox.answer.mutate({ runId, node, answers: replaced });
  if (closed.length === 0) return runId;
  return (await client.inbox.reopen.mutate({ projectId, identity, result, questions: closed })).runId;
}
