import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import { ArrowLeft, ArrowLeftRight, ArrowRight, Check, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { JoinSubject } from "@/nodes/discover/find-joins/questions";
import { COMPARISONS } from "@/nodes/discover/find-joins/report";
import type { LinkKind, ListedJoin, Verdict } from "@/server/catalogue/joins";
import { api } from "../api";
import { JoinSides, JoinWeights } from "../evidence/join-evidence";
import { Badge, type Tone } from "../ui/badge";
import { Button } from "../ui/button";
import { Meter } from "../ui/meter";
import { Empty } from "../ui/notice";
import { Scroller } from "../ui/scroller";
import { useFirst } from "../ui/use-first";
import { usePlace } from "./place";
import { TableLink } from "./table-link";
import { refetchCatalogue } from "./use-status";

const AT_A_TIME = 50;

/** In the order of the list. */
const KINDS: Readonly<Record<LinkKind, { title: string; tone: Tone }>> = {
  "foreign-key": { title: "Foreign key", tone: "accent" },
  possible: { title: "Possible", tone: "warn" },
  overlap: { title: "Overlap", tone: "neutral" },
  rejected: { title: "Rejected", tone: "bad" },
};

/** A join as seen from one of its tables. */
function endsOf(
  subject: JoinSubject,
  table: string,
): { own: string; other: string; theirs: string; isOutward: boolean } {
  const [from, to] = [subject.columns.join(" + "), subject.referencedColumns.join(" + ")];
  return subject.table === table
    ? { own: from, other: subject.referencedTable, theirs: to, isOutward: true }
    : { own: to, other: subject.table, theirs: from, isOutward: false };
}

/** A table's joins, each with its evidence, to confirm or reject. */
export function JoinList({ table, joins }: { table: string; joins: readonly ListedJoin[] }): ReactNode {
  // A join is sorted by the kind that it had at first, so that it does not move away from under a click.
  const [firstKinds] = useState(() => new Map(joins.map(({ id, kind }) => [id, kind])));
  const order = ({ id, kind, subject }: ListedJoin): string => {
    const { isOutward, other, own } = endsOf(subject, table);
    return [Object.keys(KINDS).indexOf(firstKinds.get(id) ?? kind), Number(!isOutward), other, own].join(" ");
  };
  const sorted = joins.toSorted((a, b) => order(a).localeCompare(order(b)));
  const [shown, more] = useFirst(sorted, AT_A_TIME);
  if (joins.length === 0) return <Empty>No join to another table has been found.</Empty>;
  return (
    <Scroller>
      <ul aria-label="Joins">
        {shown.map((join) => (
          <JoinItem key={join.id} from={table} {...join} />
        ))}
      </ul>
      {more}
    </Scroller>
  );
}

function JoinItem({ from, ...listed }: ListedJoin & { from: string }): ReactNode {
  const { id, kind, status, subject, evidence, verdict, decidedBy, comparison } = listed;
  const [isOpen, setOpen] = useState(false);
  const { own, other, theirs, isOutward } = endsOf(subject, from);
  const Arrow = kind === "overlap" ? ArrowLeftRight : isOutward ? ArrowRight : ArrowLeft;
  const relation = kind === "overlap" ? "overlaps" : isOutward ? "refers to" : "is referred to by";
  return (
    <li className="flex flex-wrap items-start gap-x-4 gap-y-1.5 border-b px-4 py-2.5">
      <div className="flex min-w-0 flex-1 basis-72 flex-col gap-1">
        <p
          className={clsx(
            "wrap-anywhere flex flex-wrap items-center gap-x-1.5",
            kind === "rejected" && "*:line-through",
          )}
        >
          <span className="font-medium">{own}</span>
          <Arrow size={14} role="img" aria-label={relation} className="shrink-0 text-muted" />
          <TableLink table={other} />
          <span>{theirs}</span>
        </p>
        <div className="flex flex-wrap items-center gap-1.5">
          <Meter label="Score" share={evidence.score} className="w-12" />
          <Badge tone={KINDS[kind].tone}>
            {KINDS[kind].title}
            {kind === "rejected" && ` by ${decidedBy}`}
          </Badge>
          {status === "declared" && <Badge tone="good">Declared</Badge>}
          {verdict === "confirmed" && <Badge tone="good">Confirmed by {decidedBy}</Badge>}
          {comparison !== "exact" && <Badge>{COMPARISONS[comparison]}</Badge>}
        </div>
        <p className="wrap-anywhere text-muted text-xs">{evidence.reason}</p>
      </div>
      <div className="flex gap-1.5">
        <Button variant="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          Evidence
        </Button>
        <Verdicts id={id} verdict={verdict} />
      </div>
      {isOpen && (
        <div className="flex w-full min-w-0 flex-col gap-3 overflow-x-auto *:max-w-3xl">
          <JoinSides subject={subject} evidence={evidence} />
          <JoinWeights {...evidence} />
        </div>
      )}
    </li>
  );
}

/** Pressing the one that is on takes the verdict back. */
function Verdicts({ id, verdict }: Pick<ListedJoin, "id" | "verdict">): ReactNode {
  const [{ source }] = usePlace();
  const { mutate } = useMutation(api.catalogue.decide.mutationOptions({ onSettled: refetchCatalogue }));
  const toggle = (wanted: Verdict): void => mutate({ source, id, verdict: verdict === wanted ? null : wanted });
  return (
    <>
      <Button
        icon={Check}
        aria-pressed={verdict === "confirmed"}
        className="aria-pressed:bg-good-soft aria-pressed:text-good"
        onClick={() => toggle("confirmed")}
      >
        Confirm
      </Button>
      <Button
        icon={X}
        aria-pressed={verdict === "rejected"}
        className="aria-pressed:bg-bad-soft aria-pressed:text-bad"
        onClick={() => toggle("rejected")}
      >
        Reject
      </Button>
    </>
  );
}
