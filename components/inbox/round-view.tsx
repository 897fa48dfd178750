import { ChevronLeft, ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { count } from "@/core/words";
import { SCREENS } from "../questions/screens";
import { IconButton } from "../ui/button";
import { Meter } from "../ui/meter";
import { Notice } from "../ui/notice";
import { AcceptMany } from "./accept-many";
import { KeyButton } from "./key-button";
import { type Asked, nextOpen, type Round, roundTitle } from "./rounds";
import type { Review } from "./use-review";

interface RoundViewProps {
  round: Round;
  asked: Asked;
  review: Review;
  undo: ReactNode;
  onMove(question: string | undefined): void;
}

/** One question of a round, with all that can be done to it and to the rest. */
export function RoundView({ round, asked, review, undo, onMove }: RoundViewProps): ReactNode {
  const screen = SCREENS.get(asked.kind);
  function reply(answer: unknown): void {
    review.answer(round, [{ question: asked.id, answer }]);
    onMove(nextOpen(round, asked.id)?.id);
  }
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <Heading round={round} asked={asked} isSaving={review.isSaving} onMove={onMove} />
      <div key={asked.id} className="relative min-h-0 flex-1 overflow-auto p-5">
        <fieldset disabled={review.isUndoing} className="mx-auto min-w-0 max-w-6xl rounded-lg border bg-surface p-5">
          {screen ? (
            <screen.View
              subject={asked.subject}
              detail={asked.detail}
              suggestion={screen.suggests ? asked.suggestion : undefined}
              answer={asked.answer}
              asker={{ runId: round.runId, node: round.node, result: round.result }}
              onAnswer={reply}
            />
          ) : (
            <Notice tone="bad">This studio has no screen for questions of the kind "{asked.kind}".</Notice>
          )}
        </fieldset>
        {asked.decidedBy && <p className="mx-auto mt-2 max-w-6xl text-muted">Decided by {asked.decidedBy}.</p>}
      </div>
      <div className="flex shrink-0 gap-2 border-t bg-surface px-5 py-2.5">
        {undo}
        <fieldset disabled={review.isUndoing} className="flex flex-1 gap-2">
          {screen?.optional && (
            <KeyButton keys="S" onClick={() => reply(null)}>
              Skip
            </KeyButton>
          )}
          {screen?.suggests && !screen.isForm && (
            <KeyButton keys="Enter" onClick={() => reply(asked.suggestion)}>
              Accept the suggestion
            </KeyButton>
          )}
          <span className="flex-1" />
          {screen?.suggests && (
            <AcceptMany
              round={round}
              onAccept={(replies) => {
                review.answer(round, replies);
                onMove(undefined);
              }}
            />
          )}
          {screen?.optional !== false && <Finish round={round} onFinish={() => review.finish(round)} />}
        </fieldset>
      </div>
    </div>
  );
}

function Heading({
  round,
  asked,
  isSaving,
  onMove,
}: Pick<RoundViewProps, "round" | "asked" | "onMove"> & { isSaving: boolean }): ReactNode {
  const { questions, open, projectId, projectName, node } = round;
  const place = questions.indexOf(asked);
  const [previous, next] = [questions[place - 1], questions[place + 1]];
  const decided = questions.length - open;
  return (
    <div className="flex h-11 shrink-0 items-center gap-3 border-b bg-surface px-5">
      <h1 className="truncate font-semibold">{roundTitle(round)}</h1>
      <p className="min-w-0 flex-1 truncate text-muted">
        {node}, in{" "}
        <Link href={`/projects/${projectId}`} className="text-accent underline">
          {projectName}
        </Link>
      </p>
      <p role="status" className="whitespace-nowrap text-muted text-xs tabular-nums">
        {isSaving ? "Saving…" : decided > 0 && `${count(decided, "answer")} saved`}
      </p>
      <Meter label="Answered" share={decided / questions.length} className="w-28 shrink-0" />
      <div className="flex items-center gap-1 whitespace-nowrap tabular-nums">
        <IconButton
          label="Previous question"
          icon={ChevronLeft}
          aria-keyshortcuts="ArrowLeft K"
          disabled={!previous}
          onClick={() => onMove(previous?.id)}
        />
        <span>
          {place + 1} of {questions.length}
        </span>
        <IconButton
          label="Next question"
          icon={ChevronRight}
          aria-keyshortcuts="ArrowRight J"
          disabled={!next}
          onClick={() => onMove(next?.id)}
        />
      </div>
    </div>
  );
}

function Finish({ round, onFinish }: { round: Round; onFinish(): void }): ReactNode {
  return (
    <KeyButton
      keys="F"
      title={`"${round.node}" keeps your answers, and asks no more about this input.`}
      onClick={onFinish}
    >
      Finish: let Sluice decide the rest
    </KeyButton>
  );
}
