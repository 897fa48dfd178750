import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import type { MatchReport, SourceColumnReport } from "@/nodes/integrate/match-schemas/report";
import type { MatchSettings } from "@/nodes/integrate/match-schemas/spec";
import { formatPercent } from "../../format";
import { Badge } from "../../ui/badge";
import { NamePicker } from "../../ui/name-picker";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { Reported } from "../layout";
import type { TabProps } from "../view";
import { MatchDetail } from "./match-detail";

const ROW = 30;

/** A source column, with the target that the settings now give it. */
export interface Link extends SourceColumnReport {
  readonly isFixed: boolean;
  readonly isPending: boolean;
  /** The columns of other sources that feed the same target. */
  readonly fellows: readonly (SourceColumnReport & { readonly source: string })[];
}

/** One source's columns, with a line from each to the target column that it feeds. */
export function Matches(props: TabProps): ReactNode {
  return <Reported<MatchReport> result={props.result}>{(report) => <Board {...props} report={report} />}</Reported>;
}

function Board({ report: { sources, targets }, config, onConfigure }: TabProps & { report: MatchReport }): ReactNode {
  const [picked, setPicked] = useState<{ source?: string; column?: string }>({});
  const source = sources.find(({ name }) => name === picked.source) ?? sources[0];
  if (!source) return <Empty>There are no sources to match.</Empty>;

  const fixed = (config.fixed ?? []) as MatchSettings["fixed"];
  const elsewhere = sources.flatMap((other) =>
    other === source ? [] : other.columns.map((column) => ({ ...column, source: other.name })),
  );
  const links = source.columns.map((column): Link => {
    const set = fixed.findLast((match) => match.source === source.name && match.column === column.name);
    const target = set ? (set.target ?? null) : column.target;
    return {
      ...column,
      target,
      fellows: elsewhere.filter((other) => target !== null && other.target === target),
      isFixed: !!set,
      isPending: !!set !== (column.status === "fixed") || target !== column.target,
    };
  });
  const selected =
    links.find(({ name }) => name === picked.column) ??
    links.find(({ doubtful }) => doubtful) ??
    links.find(({ target }) => target !== null) ??
    links[0];
  // Targets stand in the order of the columns that feed them, so that lines seldom cross.
  const fed = links.flatMap(({ target }) => target ?? []);
  const names = [...new Set([...fed, ...targets.map(({ name }) => name)])];

  /** Null leaves the column out; undefined hands it back to the evidence. */
  function fix(column: string, target: string | null | undefined): void {
    const others = fixed.filter((match) => match.source !== source?.name || match.column !== column);
    const own = target === undefined ? [] : [{ source: source?.name, column, ...(target !== null && { target }) }];
    onConfigure({ fixed: [...others, ...own] });
  }

  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">
        <div className="flex h-9 shrink-0 items-center gap-3 border-b px-2">
          <NamePicker
            label="Source"
            options={sources.map(({ name, columns }) => ({ name, note: summary(columns) }))}
            value={source.name}
            onPick={(name) => setPicked({ source: name })}
          />
          <p className="truncate text-muted text-xs">{summary(links)}</p>
          <p className="ml-auto pr-1 text-muted text-xs">Target</p>
        </div>
        <Scroller>
          <div className="grid grid-cols-[minmax(0,1fr)_88px_minmax(0,1fr)] p-2">
            <ul aria-label="Source columns">
              {links.map((link) => (
                <li key={link.name} style={{ height: ROW }}>
                  <button
                    type="button"
                    aria-pressed={link === selected}
                    className="flex h-7 w-full items-center gap-2 rounded border px-2 text-left hover:bg-raised aria-pressed:border-accent aria-pressed:bg-accent-soft"
                    onClick={() => setPicked({ source: source.name, column: link.name })}
                  >
                    <Sampled {...link} />
                    <span className="sr-only">{link.target === null ? "feeds nothing" : `feeds ${link.target}`}</span>
                    <Standing {...link} />
                  </button>
                </li>
              ))}
            </ul>
            <svg aria-hidden width={88} height={Math.max(links.length, names.length) * ROW} fill="none">
              {links.map((link, index) => {
                if (link.target === null) return null;
                const [from, to] = [index * ROW + 14, names.indexOf(link.target) * ROW + 14];
                const doubtful = link.doubtful && !link.isFixed;
                return (
                  <path
                    key={link.name}
                    d={`M0 ${from} C44 ${from} 44 ${to} 88 ${to}`}
                    strokeWidth={link === selected ? 2.5 : 1.5}
                    strokeDasharray={doubtful ? "4 3" : undefined}
                    className={doubtful ? "stroke-warn" : link === selected ? "stroke-accent" : "stroke-line-strong"}
                  />
                );
              })}
            </svg>
            <ul aria-label="Target columns">
              {names.map((name) => (
                <li key={name} style={{ height: ROW }}>
                  <div
                    className={clsx(
                      "flex h-7 items-center gap-2 rounded border px-2",
                      name === selected?.target && "border-accent",
                      !fed.includes(name) && "border-dashed text-muted",
                    )}
                  >
                    <Sampled name={name} samples={targets.find((target) => target.name === name)?.samples ?? []} />
                  </div>
                </li>
              ))}
            </ul>
          </div>
        </Scroller>
      </div>
      {selected && <MatchDetail link={selected} targets={names} onFix={(target) => fix(selected.name, target)} />}
    </div>
  );
}

function summary(columns: readonly SourceColumnReport[]): string {
  const doubts = columns.filter(({ doubtful }) => doubtful).length;
  const used = columns.filter(({ target }) => target !== null).length;
  return `${used} of ${count(columns.length, "column")} used${doubts > 0 ? `, ${doubts} in doubt` : ""}`;
}

function Sampled({ name, samples }: { name: string; samples: readonly string[] }): ReactNode {
  return (
    <>
      <span className="max-w-3/5 shrink-0 truncate font-medium">{name}</span>
      <span className="flex-1 truncate text-muted text-xs">{samples.slice(0, 3).join(" · ")}</span>
    </>
  );
}

function Standing({ status, score, doubtful, isFixed, isPending, fellows }: Link): ReactNode {
  if (isPending) return <Badge tone="accent">Run to apply</Badge>;
  if (isFixed || status === "answered") return <Badge tone="accent">{isFixed ? "Fixed" : "Answered"}</Badge>;
  const words = {
    key: "Key",
    own: fellows.length > 0 ? "Shared" : "Only here",
    unmatched: "Left out",
    matched: formatPercent(score ?? 0),
    fixed: "Fixed",
  };
  return <Badge tone={doubtful ? "warn" : status === "matched" ? "good" : "neutral"}>{words[status]}</Badge>;
}
