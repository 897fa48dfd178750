import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import { changeRuleQuestion } from "@/nodes/clean/review/questions";
import type { ChangesReport, CleaningReport, RuleTally } from "@/nodes/clean/review/report";
import { Badge } from "../../ui/badge";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import { ReportedByTable } from "../by-table";
import { type Subject, useDecisions } from "../view";
import { RuleChanges } from "./rule-changes";

/** What a cleaning node changed and what it suggests, rule by rule, each to be approved or rejected. */
export function ReviewedChanges(subject: Subject): ReactNode {
  return (
    <ReportedByTable<CleaningReport> result={subject.result}>
      {({ changes }, table) =>
        changes.rules.length === 0 ? (
          <Empty>Nothing needed changing.</Empty>
        ) : (
          <Rules key={table} {...subject} table={table} report={changes} />
        )
      }
    </ReportedByTable>
  );
}

function nameOf({ column, rule }: Pick<RuleTally, "column" | "rule">): string {
  return JSON.stringify([column, rule]);
}

function Rules({ report, table, ...subject }: Subject & { report: ChangesReport; table?: string }): ReactNode {
  const [picked, setPicked] = useState<string>();
  const [rules, more] = useFirst(report.rules, 100);
  const { made } = useDecisions(subject, changeRuleQuestion);
  const shown = report.rules.find((rule) => nameOf(rule) === picked) ?? report.rules[0];
  const verdicts = new Map(made.map((decision) => [nameOf(decision.subject), decision.answer]));
  return (
    <div className="flex min-h-0 flex-1">
      <Scroller className="flex w-72 shrink-0 flex-col border-r">
        <p className="border-b px-3 py-1.5 text-muted text-xs">{tallyInWords(report)}</p>
        <ul aria-label="Rules">
          {rules.map((rule) => {
            const verdict = verdicts.get(nameOf(rule));
            return (
              <li key={nameOf(rule)}>
                <button
                  type="button"
                  aria-pressed={rule === shown}
                  className="block w-full border-b px-3 py-1 text-left hover:bg-raised aria-pressed:bg-accent-soft"
                  onClick={() => setPicked(nameOf(rule))}
                >
                  <span title={rule.rule} className="block truncate">
                    <b className="font-medium">{rule.column}:</b> {rule.rule}
                  </span>
                  <span className="flex h-5 items-center justify-between text-muted text-xs tabular-nums">
                    {tallyInWords(rule)}
                    {verdict && (
                      <Badge tone={verdict.apply ? "good" : "bad"}>{verdict.apply ? "Approved" : "Rejected"}</Badge>
                    )}
                    {!verdict && rule.suggested > 0 && <Badge tone="warn">To review</Badge>}
                  </span>
                </button>
              </li>
            );
          })}
        </ul>
        {more}
        {!more && report.unlisted > 0 && (
          <p className="px-3 py-1.5 text-muted text-xs">
            The changes of {count(report.unlisted, "smaller rule")} are under Data.
          </p>
        )}
      </Scroller>
      {shown && <RuleChanges key={nameOf(shown)} {...subject} table={table} tally={shown} />}
    </div>
  );
}

function tallyInWords({ applied, suggested, rejected }: Pick<RuleTally, "applied" | "suggested" | "rejected">): string {
  return Object.entries({ made: applied, suggested, rejected })
    .flatMap(([word, cells]) => (cells > 0 ? `${cells.toLocaleString("en-US")} ${word}` : []))
    .join(", ");
}
