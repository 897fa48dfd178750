import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import { type BlockingReport, type ResolveReport, rangeInWords } from "@/nodes/integrate/resolve-entities/report";
import { KEY_PARTS, MATCHERS } from "@/nodes/integrate/resolve-entities/settings";
import { Button } from "../../ui/button";
import { Figures } from "../../ui/figures";
import { Meter } from "../../ui/meter";
import { Notice } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import { Reported, Section } from "../layout";
import type { TabProps } from "../view";
import { ComparedColumns } from "./compared-columns";
import { PairDialog } from "./pair-dialog";
import { idOf, type Pair } from "./regroup";

type ReportProps = TabProps & { report: ResolveReport };

const AGAINST = {
  never: "records that were decided to be different",
  "duplicate-free": "two records of a source without duplicates",
};

/** What `resolve-entities` worked out for itself, and how it went. */
export function Choices(props: TabProps): ReactNode {
  return (
    <Reported<ResolveReport> result={props.result}>
      {(report) => {
        const { records, entities, estimate, matcher, decisions, learning } = report;
        return (
          <Scroller className="@container flex flex-1 flex-col gap-4 p-3">
            <Figures
              figures={{
                Records: records,
                Entities: entities,
                "Estimated precision": estimate ? rangeInWords(estimate.precision) : undefined,
                "Estimated recall": estimate ? rangeInWords(estimate.recall) : undefined,
                "Decided pairs": decisions.always + decisions.never,
                Matcher: MATCHERS[matcher],
              }}
            />
            <Contradictions {...props} report={report} />
            <div className="grid items-start gap-x-8 gap-y-4 @4xl:grid-cols-[3fr_2fr]">
              <ComparedColumns {...props} report={report} />
              <div className="flex min-w-0 flex-col gap-4">
                <Blocking {...props} blocking={report.blocking} />
                <Ids {...report.ids} />
                <p className="text-muted text-xs">
                  The estimates rest on the model's own doubts and on your answers. They cannot see pairs that were
                  never compared.
                  {learning?.converged === false &&
                    ` Learning had not settled after ${count(learning.rounds, "round")}.`}
                </p>
              </div>
            </div>
          </Scroller>
        );
      }}
    </Reported>
  );
}

function Contradictions({ report, ...subject }: ReportProps): ReactNode {
  const [shown, more] = useFirst(report.contradictions, 5);
  const [pair, setPair] = useState<Readonly<Pair>>();
  if (shown.length === 0) return null;
  return (
    <Section title="Contradictions">
      {shown.map(({ records, against }) => (
        <Notice key={records.map(idOf).join()} tone="warn" className="flex items-center justify-between gap-3">
          {records.map(({ source, key }) => `${source} ${key}`).join(" and ")} were decided to be the same, but that
          would join {AGAINST[against]}.
          <Button className="text-ink" onClick={() => setPair(records)}>
            Review
          </Button>
        </Notice>
      ))}
      {more}
      {pair && <PairDialog {...subject} pair={pair} onClose={() => setPair(undefined)} />}
    </Section>
  );
}

function Blocking({
  blocking: { rules, textSearch, compared, reused, possible },
  config,
  onConfigure,
}: TabProps & { blocking: BlockingReport }): ReactNode {
  const isSet = Array.isArray(config.blocking) && config.blocking.length > 0;
  const lines = [
    ...rules.map(({ keys, pairs }) => ({
      words: keys
        .map(({ column, part }) => (part === "whole" ? column : `${column} (${KEY_PARTS[part].toLowerCase()})`))
        .join(" + "),
      pairs,
    })),
    ...(textSearch === null ? [] : [{ words: "Similar text", pairs: textSearch }]),
  ];
  const most = Math.max(1, ...lines.map(({ pairs }) => pairs));
  return (
    <Section title="Blocking rules">
      <p>
        {compared.toLocaleString("en-US")} of {count(possible, "possible pair")} were compared.
        {reused > 0 && ` For ${reused.toLocaleString("en-US")} of them, earlier comparisons were reused.`}
      </p>
      <ul>
        {lines.map(({ words, pairs }) => (
          <li key={words} className="flex h-6 items-center gap-2 tabular-nums">
            <span title={words} className="flex-1 truncate">
              {words}
            </span>
            <span className="text-muted text-xs">{count(pairs, "pair")}</span>
            <Meter label="Beside the largest rule" share={pairs / most} className="w-16 shrink-0" />
          </li>
        ))}
      </ul>
      {(isSet || rules.length > 0) && (
        <Button
          className="self-start"
          onClick={() => onConfigure({ blocking: isSet ? undefined : rules.map(({ keys }) => ({ keys })) })}
        >
          {isSet ? "Choose rules from the data again" : "Copy to the settings, to edit"}
        </Button>
      )}
    </Section>
  );
}

function Ids({ firstRun, unchanged, new: fresh, changed, merged, split, retired }: ResolveReport["ids"]): ReactNode {
  return (
    <Section title="Entities since the last result">
      {firstRun ? (
        <p>This is the first result, so every id is new.</p>
      ) : (
        <Figures
          figures={{
            Unchanged: unchanged,
            New: fresh,
            Changed: changed,
            Merged: merged,
            Split: split,
            Retired: retired,
          }}
        />
      )}
    </Section>
  );
}
