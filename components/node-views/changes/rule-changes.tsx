import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { changeRuleQuestion, changeVerdict } from "@/nodes/clean/review/questions";
import type { RuleTally } from "@/nodes/clean/review/report";
import { api } from "../../api";
import { ChangedCell } from "../../evidence/changed-cell";
import { formatPercent } from "../../format";
import { IMMUTABLE } from "../../grid/table-data";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";
import { Listing } from "../../ui/listing";
import { Notice } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { type Subject, useDecisions } from "../view";

const PAGE = 50;

type Cell = ReturnType<typeof changeVerdict.subject.parse>;

interface Change {
  readonly cell: Cell;
  readonly reason: string;
  readonly confidence?: number;
  readonly standing: "made" | "suggested" | "rejected";
}

type Props = Subject & { table?: string; tally: RuleTally };

/** One rule's changes as a diff. The rule, and each change, can be approved or rejected. */
export function RuleChanges(props: Props): ReactNode {
  const { column, rule, applied, suggested } = props.tally;
  const [limit, setLimit] = useState(PAGE);
  const verdicts = useDecisions(props, changeVerdict);
  const listed = [...useChanges(props, "suggested", limit), ...useChanges(props, "made", limit)];
  const decided = new Map(verdicts.made.map((decision) => [nameOf(decision.subject), decision]));
  // A rejected change is in neither output, and must still be there to take back.
  const rejected = verdicts.made.flatMap(({ subject: cell, detail, answer }): Change[] => {
    const shown = changeVerdict.detail.safeParse(detail).data;
    const isHere =
      shown?.rule === rule &&
      shown.table === props.table &&
      cell.column === column &&
      !listed.some((each) => nameOf(each.cell) === nameOf(cell));
    return isHere && !answer.apply ? [{ cell, reason: shown.reason, standing: "rejected" }] : [];
  });
  const changes = [...rejected, ...listed];
  const shared = changes.every(({ reason }) => reason === changes[0]?.reason) ? changes[0]?.reason : undefined;
  const reasons: Record<string, string> = shared === undefined ? { Reason: "" } : {};
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <RuleVerdict {...props} />
      <Scroller>
        {shared && <p className="px-4 pt-2 text-muted">{shared}</p>}
        <Listing
          label={`Changes to ${column}`}
          columns={{ Record: "w-32", Change: "", ...reasons, Confidence: "w-28" }}
          actions="w-52"
        >
          {changes.map(({ cell, reason, confidence, standing }) => {
            const verdict = decided.get(nameOf(cell));
            const decide = (apply: boolean): void =>
              verdicts.change({
                set: [{ subject: cell, answer: { apply }, detail: { rule, reason, table: props.table } }],
              });
            return (
              <tr key={nameOf(cell)} className="*:py-0.5!">
                <td title={`${cell.source} ${cell.key}`} className="truncate text-muted">
                  {cell.key}
                </td>
                <td className={clsx(verdict?.answer.apply === false && "line-through")}>
                  <ChangedCell before={cell.before} after={cell.after} />
                </td>
                {shared === undefined && <td className="wrap-anywhere text-muted text-xs">{reason}</td>}
                <td>{confidence !== undefined && formatPercent(confidence)}</td>
                <td className="flex items-center justify-end gap-1 px-2!">
                  {verdict ? (
                    <>
                      <Badge tone={verdict.answer.apply ? "good" : "bad"} title={`By ${verdict.decidedBy}`}>
                        {verdict.verdict}
                      </Badge>
                      <Button variant="quiet" onClick={() => verdicts.change({ remove: [verdict.question] })}>
                        Take back
                      </Button>
                    </>
                  ) : (
                    <>
                      {standing === "made" ? (
                        <Badge>Made</Badge>
                      ) : (
                        <Button variant="quiet" onClick={() => decide(true)}>
                          Approve
                        </Button>
                      )}
                      <Button variant="quiet" onClick={() => decide(false)}>
                        Reject
                      </Button>
                    </>
                  )}
                </td>
              </tr>
            );
          })}
        </Listing>
        {Math.max(applied, suggested) > limit && (
          <Button variant="quiet" className="m-1" onClick={() => setLimit(limit + PAGE)}>
            Show more
          </Button>
        )}
      </Scroller>
    </div>
  );
}

function nameOf({ source, key, column, before, after }: Cell): string {
  return JSON.stringify([source, key, column, before, after]);
}

function useChanges(
  { result, table, tally: { column, rule } }: Props,
  standing: "made" | "suggested",
  limit: number,
): Change[] {
  const filters = Object.entries({ column, rule }).map(([name, value]) => ({
    column: name,
    test: "is" as const,
    value,
  }));
  const port = standing === "made" ? "changes" : "suggestions";
  const { data } = useQuery(
    api.results.page.queryOptions(
      { result, port, table, view: { search: "", filters }, offset: 0, limit },
      { ...IMMUTABLE, placeholderData: keepPreviousData },
    ),
  );
  return (data?.rows ?? []).map(({ cells: [source, key, , before = null, after = null, reason, confidence] }) => ({
    cell: { source: source ?? "", key: key ?? "", column, before, after },
    reason: reason ?? "",
    confidence: Number(confidence),
    standing,
  }));
}

function RuleVerdict(props: Props): ReactNode {
  const { column, rule, applied, suggested, rejected } = props.tally;
  const { made, busy, change } = useDecisions(props, changeRuleQuestion);
  const verdict = made.find(({ subject }) => subject.column === column && subject.rule === rule);
  const decide = (apply: boolean): void => change({ set: [{ subject: { column, rule }, answer: { apply } }] });
  const isDue = verdict && (verdict.answer.apply ? suggested > 0 : suggested + applied > 0 && rejected === 0);
  return (
    <div className="flex min-h-9 shrink-0 items-center gap-2 border-b py-1 pr-2 pl-4">
      <h3 className="wrap-anywhere line-clamp-2 flex-1">
        <b className="font-semibold">{column}:</b> {rule}
      </h3>
      {verdict ? (
        <>
          <Notice tone="accent" className="py-1">
            {verdict.verdict}, by {verdict.decidedBy}.{isDue && " Run to apply that."}
          </Notice>
          <Button disabled={busy} onClick={() => change({ remove: [verdict.question] })}>
            Take back
          </Button>
        </>
      ) : (
        <>
          {suggested > 0 && (
            <Button disabled={busy} onClick={() => decide(true)}>
              Approve the rule
            </Button>
          )}
          <Button disabled={busy} onClick={() => decide(false)}>
            Reject the rule
          </Button>
        </>
      )}
    </div>
  );
}
