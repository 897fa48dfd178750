import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { pairQuestion } from "@/nodes/integrate/resolve-entities/questions";
import { api } from "../../api";
import { RecordPair } from "../../evidence/record-pair";
import { Waterfall } from "../../evidence/waterfall";
import { IMMUTABLE } from "../../grid/table-data";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Loaded } from "../../ui/loaded";
import { type Decisions, type Subject, useDecisions } from "../view";
import { idOf, type Pair, type PairDecision } from "./regroup";

export type PairDecisions = Decisions<PairDecision["subject"], PairDecision["answer"]>;

export function decisionOn(
  { made }: PairDecisions,
  pair: readonly Pair[number][],
): PairDecisions["made"][number] | undefined {
  const ids = pair.map(idOf);
  return made.find(({ subject }) => subject.records.every((record) => ids.includes(idOf(record))));
}

/** Any two records side by side, with the waterfall of their evidence, and the means to decide. */
export function PairDialog({
  pair,
  onClose,
  ...subject
}: Subject & { pair: Readonly<Pair>; onClose(): void }): ReactNode {
  // In the order of a decision's subject, so that the explanation can be kept with it.
  const { records } = pairQuestion.subject.parse({ records: pair });
  const query = useQuery(api.inspect.pair.queryOptions({ result: subject.result, records }, IMMUTABLE));
  const decisions = useDecisions(subject, pairQuestion);
  const decided = decisionOn(decisions, records);
  const verdict = (match: boolean, words: string): ReactNode => (
    <Button
      aria-pressed={decided?.answer.match === match}
      variant={decided?.answer.match === match ? "primary" : "plain"}
      onClick={() => decisions.change({ set: [{ subject: { records }, answer: { match }, detail: query.data }] })}
    >
      {words}
    </Button>
  );
  const actions = (
    <>
      {decided && (
        <p className="mr-auto self-center text-muted">Decided by {decided.decidedBy}. It holds in every later run.</p>
      )}
      {decided && (
        <Button variant="quiet" onClick={() => decisions.change({ remove: [decided.question] })}>
          Take back
        </Button>
      )}
      {verdict(false, "Different")}
      {verdict(true, "The same")}
    </>
  );
  return (
    <Dialog wide title="Are these the same?" actions={actions} onClose={onClose}>
      <Loaded query={query}>
        {(explanation) => (
          <div className="grid grid-cols-[5fr_4fr] items-start gap-6">
            <RecordPair records={records} cells={explanation.cells} />
            <Waterfall {...explanation} />
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
