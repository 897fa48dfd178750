import { type ReactNode, useState } from "react";
import { count, quotedList } from "@/core/words";
import { type BlockingReport, type ResolveReport, rangeInWords } from "@/nodes/integrate/resolve-entities/report";
import { COMPARISONS, KEY_PARTS, MATCHERS, ROLES, type Settings } from "@/nodes/integrate/resolve-entities/settings";
import { Button } from "../../ui/button";
import { Select } from "../../ui/input";
import { Meter } from "../../ui/meter";
import { Notice } from "../../ui/notice";
import { Figures, Reported, Scroller, Section, useFirst } from "../layout";
import type { TabProps } from "../view";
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
              <Columns {...props} report={report} />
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

function Columns({ report, config, onConfigure }: ReportProps): ReactNode {
  const chosen = (config.columns ?? []) as Partial<Settings["columns"][number]>[];
  const found = new Map(report.columns.map((column) => [column.column, column]));
  const [names, more] = useFirst([...found.keys(), ...report.ignored], 60);
  const strength = (column: string): number =>
    Math.max(0, ...(found.get(column)?.levels ?? []).map(({ weight }) => weight));
  const strongest = Math.max(1, ...names.map(strength));

  function choose(
    column: string,
    setting: "role" | "comparison",
    labels: Record<string, string>,
    automatic: string,
  ): ReactNode {
    const own = chosen.find((choice) => choice.column === column);
    const value = own?.[setting] ?? "auto";
    function change(picked: string): void {
      const next = { ...own, column, [setting]: picked };
      const isPlain = (next.role ?? "auto") === "auto" && (next.comparison ?? "auto") === "auto";
      onConfigure({ columns: [...chosen.filter((choice) => choice !== own), ...(isPlain ? [] : [next])] });
    }
    return (
      <Select
        aria-label={setting === "role" ? `What ${column} holds` : `How ${column} is compared`}
        className="w-full"
        value={value}
        onChange={(event) => change(event.target.value)}
      >
        <option value="auto">{value === "auto" ? automatic : "Work it out"}</option>
        <optgroup label="Set to">
          {Object.entries(labels).map(([key, label]) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </optgroup>
      </Select>
    );
  }

  return (
    <table aria-label="Columns" className="w-full table-fixed text-left [&_:is(td,th)]:py-0.5 [&_:is(td,th)]:pr-2">
      <thead>
        <tr className="text-muted text-xs *:font-semibold">
          {["Column", "Holds", "Compared", "Agreement is worth"].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {names.map((name) => {
          const column = found.get(name);
          const remarks = [
            column?.repeats.length ? `Repeats ${quotedList(column.repeats, 3)}.` : "",
            column?.placeholders.length ? `Ignores ${quotedList(column.placeholders, 3)}.` : "",
          ].join(" ");
          return (
            <tr key={name}>
              <th scope="row" className="font-medium">
                <div className="truncate">{name}</div>
                <div title={remarks} className="truncate font-normal text-muted text-xs">
                  {remarks}
                </div>
              </th>
              <td>
                {choose(
                  name,
                  "role",
                  { ...ROLES, ignore: "Do not compare" },
                  column ? ROLES[column.role] : "Not compared",
                )}
              </td>
              <td>{column && choose(name, "comparison", COMPARISONS, COMPARISONS[column.comparison])}</td>
              <td
                title={column?.levels.map(({ finding, weight }) => `${finding}: ${weight.toFixed(1)} bits`).join("\n")}
              >
                {column && column.levels.length > 0 && (
                  <div className="flex items-center gap-2 text-muted text-xs tabular-nums">
                    <Meter label="Beside the strongest column" share={strength(name) / strongest} className="flex-1" />
                    <span className="w-14 text-right">{strength(name).toFixed(1)} bits</span>
                  </div>
                )}
              </td>
            </tr>
          );
        })}
        {more && (
          <tr>
            <td>{more}</td>
          </tr>
        )}
      </tbody>
    </table>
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
