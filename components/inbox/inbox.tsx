"use client";

import { CircleCheck, Undo2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useShortcuts } from "../questions/shortcuts";
import { useAddress } from "../shell/use-address";
import { buttonClass } from "../ui/button";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { Aftermath } from "./aftermath";
import { KeyButton } from "./key-button";
import { RoundList } from "./round-list";
import { RoundView } from "./round-view";
import { type Round, roundKey, successor } from "./rounds";
import { useReview } from "./use-review";

export function Inbox(): ReactNode {
  const projectId = useAddress()[0].get("project") ?? undefined;
  useShortcuts();
  return <Desk key={projectId} projectId={projectId} />;
}

function Desk({ projectId }: { projectId: string | undefined }): ReactNode {
  const [place, setPlace] = useState<{ round: Round; question?: string }>();
  const go = (round: Round, question?: string): void => setPlace({ round, question });
  const review = useReview(projectId, go);
  const rounds = review.rounds.data ?? [];
  const round = place ? successor(rounds, place.round) : rounds[0];
  // The place is held, so that a round that arrives meanwhile does not replace the question being read.
  if (round && (!place || roundKey(round) !== roundKey(place.round) || round.runId !== place.round.runId)) {
    go(round, place?.question);
  }
  const asked =
    round?.questions.find(({ id }) => id === place?.question) ?? round?.questions.find(({ decided }) => !decided);

  const undo = (
    <KeyButton keys="U Control+Z" icon={Undo2} disabled={!review.canUndo} onClick={review.undo}>
      Undo
    </KeyButton>
  );
  if (!place) return <Loaded query={review.rounds}>{() => <NothingWaits projectId={projectId} />}</Loaded>;
  return (
    <div className="flex min-h-0 flex-1">
      <RoundList rounds={rounds} current={round} question={asked?.id} isFiltered={!!projectId} onPick={go} />
      {round && asked ? (
        <RoundView round={round} asked={asked} review={review} undo={undo} onMove={(question) => go(round, question)} />
      ) : (
        <Aftermath round={place.round} next={rounds[0]} undo={undo} onNext={go} />
      )}
    </div>
  );
}

function NothingWaits({ projectId }: { projectId: string | undefined }): ReactNode {
  return (
    <Empty>
      <CircleCheck size={32} aria-hidden className="text-good" />
      <h1 className="font-semibold text-ink text-lg">Nothing waits for you{projectId && " in this project"}</h1>
      When a run is in doubt, its questions gather here, and it waits for as long as you need.
      {projectId && (
        <div className="flex gap-2 text-ink">
          <Link href="/inbox" className={buttonClass()}>
            See all projects' questions
          </Link>
          <Link href={`/projects/${encodeURIComponent(projectId)}`} className={buttonClass("primary")}>
            Back to the pipeline
          </Link>
        </div>
      )}
    </Empty>
  );
}
