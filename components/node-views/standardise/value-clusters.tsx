import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import {
  type Cluster,
  type ClusterAnswer,
  clusterQuestion,
  isSameAnswer,
  judgementOf,
  subjectOf,
} from "@/nodes/clean/standardise-values/questions";
import type { ValuesReport } from "@/nodes/clean/standardise-values/report";
import { ClusterMembers } from "../../evidence/cluster-members";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";
import { Input, SearchInput, Select } from "../../ui/input";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import { Reported } from "../layout";
import { type Decisions, type TabProps, useDecisions } from "../view";

type ClusterDecisions = Decisions<ReturnType<typeof subjectOf>, ClusterAnswer>;

/** A row for each cluster of spellings: its members, their counts, and what to write. */
export function ValueClusters(props: TabProps): ReactNode {
  return <Reported<ValuesReport> result={props.result}>{(report) => <Board {...props} report={report} />}</Reported>;
}

function isInDoubt({ members }: Cluster): boolean {
  return members.some(({ standing }) => standing === "suggested");
}

function Board({ report, ...subject }: TabProps & { report: ValuesReport }): ReactNode {
  const { column, clusters, before, after, unlisted } = report;
  const decisions = useDecisions(subject, clusterQuestion);
  const [search, setSearch] = useState("");
  const [show, setShow] = useState("all");
  const wanted = clusters.filter(
    (cluster) =>
      (show === "all" || isInDoubt(cluster) === (show === "doubt")) &&
      cluster.members.some(({ value }) => value.toLowerCase().includes(search.toLowerCase())),
  );
  const [shown, more] = useFirst(wanted, 40);
  if (clusters.length === 0) return <Empty>Each value of {column} is written one way.</Empty>;
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-9 shrink-0 items-center gap-2 border-b px-2">
        <SearchInput label="Search the spellings" placeholder="Search" value={search} onSearch={setSearch} />
        <Select aria-label="Show" value={show} onChange={(event) => setShow(event.target.value)}>
          <option value="all">All clusters</option>
          <option value="doubt">In doubt</option>
          <option value="settled">Settled</option>
        </Select>
        <p className="truncate text-muted text-xs">
          {count(before, "spelling")} of {column} became {after.toLocaleString("en-US")}.{" "}
          {count(clusters.length, "cluster")}, {clusters.filter(isInDoubt).length} in doubt.
          {unlisted > 0 && ` ${count(unlisted, "smaller one")} not listed: see the changes and suggestions.`}
        </p>
      </div>
      <Scroller>
        {wanted.length === 0 && <Empty>No cluster fits.</Empty>}
        <ul aria-label="Clusters">
          {shown.map((cluster) => (
            <Row key={`${subject.result} ${cluster.winner}`} column={column} cluster={cluster} decisions={decisions} />
          ))}
        </ul>
        {more}
      </Scroller>
    </div>
  );
}

function Row({
  column,
  cluster,
  decisions,
}: {
  column: string;
  cluster: Cluster;
  decisions: ClusterDecisions;
}): ReactNode {
  const subject = subjectOf(column, cluster);
  const earlier = decisions.made.filter(
    (made) => made.subject.column === column && made.subject.values.every((value) => subject.values.includes(value)),
  );
  const { answer: decided, decidedBy } =
    earlier.find((made) => made.subject.values.length === subject.values.length) ?? {};
  const now = judgementOf(cluster, Number.POSITIVE_INFINITY);
  const [edited, setDraft] = useState<ClusterAnswer>();
  const draft = edited ?? decided ?? judgementOf(cluster, 0);
  const isOpen = decided ? !isSameAnswer(draft, decided) : isInDoubt(cluster) || !isSameAnswer(draft, now);
  const apart = { write: cluster.winner, apart: subject.values.filter((value) => value !== cluster.winner) };

  function decide(answer?: ClusterAnswer): void {
    const set = answer ? [{ subject, answer, detail: cluster }] : [];
    decisions.change(
      { remove: earlier.map(({ question }) => question), set },
      { onSuccess: () => setDraft(undefined) },
    );
  }

  return (
    <li
      aria-label={cluster.winner}
      className="grid grid-cols-[minmax(0,1fr)_17rem] items-start gap-4 border-b px-3 py-2"
    >
      <ClusterMembers cluster={cluster} draft={draft} onDraft={setDraft} />
      <form
        className="flex flex-col gap-1.5"
        onSubmit={(event) => {
          event.preventDefault();
          decide(draft);
        }}
      >
        <Input
          aria-label="Write as"
          value={draft.write}
          aria-invalid={!draft.write.trim()}
          onChange={(event) => setDraft({ ...draft, write: event.target.value })}
        />
        <div className="flex items-center gap-1.5">
          {isOpen && (
            <Button type="submit" variant="primary" disabled={decisions.busy || !draft.write.trim()}>
              Merge
            </Button>
          )}
          <Button disabled={decisions.busy} onClick={() => decide(decided ? undefined : apart)}>
            {decided ? "Take back" : "Keep apart"}
          </Button>
          <span className="ml-auto flex">
            <Standing cluster={cluster} decided={decided} now={now} />
          </span>
        </div>
        {decidedBy && <p className="truncate text-right text-muted text-xs">by {decidedBy}</p>}
      </form>
    </li>
  );
}

function Standing({
  cluster,
  decided,
  now,
}: {
  cluster: Cluster;
  decided?: ClusterAnswer;
  now: ClusterAnswer;
}): ReactNode {
  if (decided) return <Badge tone="accent">{isSameAnswer(decided, now) ? "Decided" : "Run to apply"}</Badge>;
  if (isInDoubt(cluster)) return <Badge tone="warn">In doubt</Badge>;
  return cluster.members.some(({ standing }) => standing === "merged") ? (
    <Badge tone="good">Merged</Badge>
  ) : (
    <Badge>Apart</Badge>
  );
}
