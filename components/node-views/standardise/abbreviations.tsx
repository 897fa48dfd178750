import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import { abbreviationQuestion, namePairQuestion } from "@/nodes/clean/abbreviation-join/questions";
import { type JoinReport, type Rule, ruleInWords, ruleKey, stepsOf } from "@/nodes/clean/abbreviation-join/report";
import { WordSteps } from "../../evidence/word-steps";
import type { OpenCell } from "../../grid/cell-pane";
import { TableBrowser } from "../../grid/table-browser";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";
import { Select } from "../../ui/input";
import { Reported, Section } from "../layout";
import { type Subject, type TabProps, useDecisions } from "../view";

/** The joined pairs or the doubtful ones. A click on one shows its evidence, where it or a rule can be rejected. */
export function NamePairs(props: TabProps): ReactNode {
  const [port, setPort] = useState("pairs");
  return (
    <Reported<JoinReport> result={props.result}>
      {({ left, right, pairs, doubtful }) => (
        <TableBrowser
          address={{ result: props.result, port }}
          leading={
            <Select aria-label="Show" value={port} onChange={(event) => setPort(event.target.value)}>
              <option value="pairs">Joined ({pairs.toLocaleString("en-US")})</option>
              <option value="suggestions">In doubt ({doubtful.toLocaleString("en-US")})</option>
            </Select>
          }
          hint={`Click a pair for its evidence. With no partner: ${count(left.names - left.joined, "name")} left, ${(right.names - right.joined).toLocaleString("en-US")} right.`}
          explain={(cell) => <PairPane {...props} {...cell} />}
        />
      )}
    </Reported>
  );
}

function PairPane({ row, ...node }: Subject & OpenCell): ReactNode {
  const subject = { left: row.get("left_name") ?? "", right: row.get("right_name") ?? "" };
  const detail = { score: Number(row.get("score")), evidence: row.get("evidence") ?? "" };
  const { made, busy, change } = useDecisions(node, namePairQuestion);
  const decision = made.find((each) => each.subject.left === subject.left && each.subject.right === subject.right);
  const rules = new Map(
    stepsOf(detail.evidence).flatMap((step) => (step.kind === "same" ? [] : [[ruleKey(step), step]])),
  );
  return (
    <>
      <div className="wrap-anywhere">
        <p className="font-medium">{subject.left}</p>
        <p>{subject.right}</p>
      </div>
      <WordSteps evidence={detail.evidence} />
      <Verdict
        about={`This pair, at ${Math.floor(100 * detail.score)}%`}
        given={decision?.answer.match}
        by={decision?.decidedBy}
        busy={busy}
        onGive={(match) => change({ set: [{ subject, detail, answer: { match } }] })}
        onTakeBack={() => change({ remove: decision ? [decision.question] : [] })}
      />
      {rules.size > 0 && (
        <Section title="Its rules, for all names">
          {[...rules].map(([key, rule]) => (
            <RuleVerdict key={key} node={node} rule={rule} />
          ))}
        </Section>
      )}
    </>
  );
}

/** The dictionary that was given and learned. */
export function AbbreviationRules(props: TabProps): ReactNode {
  return (
    <TableBrowser
      address={{ result: props.result, port: "dictionary" }}
      hint="Click a rule to approve or reject it."
      explain={({ row }) => (
        <RuleVerdict node={props} rule={{ short: row.get("short") ?? "", long: row.get("long") ?? "" }} />
      )}
    />
  );
}

function RuleVerdict({ node, rule: { short, long } }: { node: Subject; rule: Rule }): ReactNode {
  const { made, busy, change } = useDecisions(node, abbreviationQuestion);
  const decision = made.find(({ subject }) => subject.short === short && subject.long === long);
  return (
    <Verdict
      about={ruleInWords({ short, long })}
      given={decision?.answer.apply}
      by={decision?.decidedBy}
      busy={busy}
      onGive={(apply) => change({ set: [{ subject: { short, long }, answer: { apply } }] })}
      onTakeBack={() => change({ remove: decision ? [decision.question] : [] })}
    />
  );
}

interface VerdictProps {
  about: string;
  given: boolean | undefined;
  by: string | undefined;
  busy: boolean;
  onGive(approved: boolean): void;
  onTakeBack(): void;
}

function Verdict({ about, given, by, busy, onGive, onTakeBack }: VerdictProps): ReactNode {
  return (
    <fieldset aria-label={about} className="flex min-w-0 items-center gap-1.5">
      <span className="wrap-anywhere flex-1">
        {about}
        {by && <span className="block text-muted text-xs">Decided by {by}</span>}
      </span>
      {given === undefined ? (
        <Button disabled={busy} onClick={() => onGive(true)}>
          Approve
        </Button>
      ) : (
        <Badge tone={given ? "good" : "bad"}>{given ? "Approved" : "Rejected"}</Badge>
      )}
      <Button disabled={busy} onClick={() => (given === undefined ? onGive(false) : onTakeBack())}>
        {given === undefined ? "Reject" : "Take back"}
      </Button>
    </fieldset>
  );
}
