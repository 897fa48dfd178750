import { ArrowRight, Check, Undo2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import { type JoinSubject, joinQuestion } from "@/nodes/discover/find-joins/questions";
import { type Finding, type JoinsReport, STATUSES } from "@/nodes/discover/find-joins/report";
import { JoinSides, JoinWeights } from "../../evidence/join-evidence";
import { formatPercent } from "../../format";
import { Badge, type Tone } from "../../ui/badge";
import { Button } from "../../ui/button";
import { SearchInput, Select } from "../../ui/input";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import { Reported } from "../layout";
import { type TabProps, useDecisions } from "../view";

type Status = Finding["status"];

/** A finding with what a person has said of it, which may be newer than the result. */
interface Listed extends Finding {
  readonly id: string;
  /** The question that holds the decision. */
  readonly question: string | undefined;
  readonly decidedBy: string | undefined;
  readonly isPending: boolean;
}

const TONES: Record<Status, Tone> = {
  declared: "good",
  confirmed: "good",
  found: "accent",
  possible: "warn",
  overlap: "neutral",
  rejected: "bad",
};
const GROUPS: Record<Status, number> = { declared: 0, confirmed: 0, found: 0, possible: 0, rejected: 0, overlap: 1 };

function idOf({ table, columns, referencedTable, referencedColumns }: JoinSubject): string {
  return JSON.stringify([table, columns, referencedTable, referencedColumns]);
}

/** Every join with its evidence, to confirm or reject. */
export function Joins(props: TabProps): ReactNode {
  return <Reported<JoinsReport> result={props.result}>{(report) => <Board {...props} report={report} />}</Reported>;
}

function Board({ report, ...props }: TabProps & { report: JoinsReport }): ReactNode {
  const [search, setSearch] = useState("");
  const [only, setOnly] = useState("");
  const [picked, setPicked] = useState<string>();
  const decisions = useDecisions(props, joinQuestion);
  const made = new Map(decisions.made.map((decision) => [idOf(decision.subject), decision]));
  const all = report.findings
    .map((finding) => ({ finding, id: idOf(finding.subject) }))
    .sort((a, b) => GROUPS[a.finding.status] - GROUPS[b.finding.status] || (a.id < b.id ? -1 : 1))
    .map(({ finding, id }): Listed => {
      const decision = made.get(id);
      const wasDecided = finding.status === "confirmed" || finding.status === "rejected";
      const status = decision
        ? decision.answer.join
          ? "confirmed"
          : "rejected"
        : wasDecided
          ? "possible"
          : finding.status;
      const { question, decidedBy } = decision ?? {};
      return { ...finding, id, status, question, decidedBy, isPending: status !== finding.status };
    });
  const matching = all.filter(
    ({ id, status }) => id.toLowerCase().includes(search.trim().toLowerCase()) && (only === "" || status === only),
  );
  const [shown, more] = useFirst(matching, 200);
  const selected = matching.find(({ id }) => id === picked) ?? matching[0];
  if (all.length === 0) return <Empty>No join was found among {count(report.tables, "table")}.</Empty>;

  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">
        <div className="flex h-9 shrink-0 items-center gap-2 border-b px-2">
          <SearchInput label="Find a table or column" className="w-52" value={search} onSearch={setSearch} />
          <Select aria-label="Show" value={only} onChange={(event) => setOnly(event.target.value)}>
            <option value="">All ({all.length.toLocaleString("en-US")})</option>
            {Object.entries(STATUSES).map(([status, label]) => (
              <option key={status} value={status}>
                {label} ({all.filter((join) => join.status === status).length.toLocaleString("en-US")})
              </option>
            ))}
          </Select>
          <p className="truncate text-muted text-xs">among {count(report.tables, "table")}</p>
        </div>
        <Scroller className="flex flex-1 flex-col p-1">
          {matching.length === 0 && <Empty>No join fits that.</Empty>}
          <ul aria-label="Joins">
            {shown.map((join) => (
              <li key={join.id}>
                <Line join={join} isSelected={join === selected} onPick={() => setPicked(join.id)} />
              </li>
            ))}
          </ul>
          {more}
        </Scroller>
      </div>
      {selected && (
        <Detail
          join={selected}
          onDecide={(join) =>
            decisions.change({ set: [{ subject: selected.subject, detail: selected.evidence, answer: { join } }] })
          }
          onUndo={(question) => decisions.change({ remove: [question] })}
        />
      )}
    </div>
  );
}

function Line({ join, isSelected, onPick }: { join: Listed; isSelected: boolean; onPick(): void }): ReactNode {
  const { subject, status, evidence } = join;
  return (
    <button
      type="button"
      aria-pressed={isSelected}
      className="grid h-7 w-full grid-cols-[minmax(0,1fr)_auto_minmax(0,1fr)_5.5rem_2.5rem] items-center gap-2 rounded px-2 text-left hover:bg-raised aria-pressed:bg-accent-soft"
      onClick={onPick}
    >
      <End table={subject.table} columns={subject.columns} />
      <ArrowRight size={13} role="img" aria-label="to" className="text-muted" />
      <End table={subject.referencedTable} columns={subject.referencedColumns} />
      <Badge tone={TONES[status]} className="justify-self-start">
        {STATUSES[status]}
      </Badge>
      <span className="text-right tabular-nums">{formatPercent(evidence.score)}</span>
    </button>
  );
}

function End({ table, columns }: { table: string; columns: readonly string[] }): ReactNode {
  return (
    <span title={`${table}: ${columns.join(", ")}`} className="truncate">
      <span className="text-muted">{table}</span> <b className="font-medium">{columns.join(", ")}</b>
    </span>
  );
}

function Detail({
  join,
  onDecide,
  onUndo,
}: {
  join: Listed;
  onDecide(join: boolean): void;
  onUndo(question: string): void;
}): ReactNode {
  const { subject, status, evidence, cardinality, question, isPending } = join;
  return (
    <Scroller className="flex w-2/5 shrink-0 flex-col gap-2.5 border-l p-3">
      <div className="flex flex-wrap items-center gap-2">
        <Button icon={Check} aria-pressed={status === "confirmed"} onClick={() => onDecide(true)}>
          Confirm
        </Button>
        <Button icon={X} aria-pressed={status === "rejected"} onClick={() => onDecide(false)}>
          Reject
        </Button>
        {join.decidedBy && <span className="text-muted text-xs">by {join.decidedBy}</span>}
        {question && (
          <Button variant="quiet" icon={Undo2} onClick={() => onUndo(question)}>
            Take back
          </Button>
        )}
        <p role="status" className="text-muted text-xs">
          {isPending ? "Counts from the next run." : cardinality.replaceAll("-", " ")}
        </p>
      </div>
      <p className="wrap-anywhere text-xs">{evidence.reason}</p>
      <JoinSides subject={subject} evidence={evidence} />
      <JoinWeights {...evidence} />
    </Scroller>
  );
}
