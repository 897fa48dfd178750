import type { ReactNode } from "react";
import { count } from "@/core/words";
import type { ColumnReport, GoldenReport, SourceTrust } from "@/nodes/integrate/golden-record/report";
import type { Strategy } from "@/nodes/integrate/golden-record/settings";
import { formatPercent } from "../../format";
import { Figures } from "../../ui/figures";
import { Meter } from "../../ui/meter";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import { Reported, Section } from "../layout";
import type { TabProps } from "../view";

const MOST_SOURCES = 30;

const STRATEGIES: Record<Strategy, string> = {
  trusted: "Best supported",
  frequent: "Most frequent",
  recent: "Most recent",
  longest: "Longest",
  least: "Least",
  greatest: "Greatest",
  sum: "Sum",
  priority: "By priority",
  always: "One always wins",
  all: "All values",
};

/** How often each source is right in each column, as learned from where the sources agree. */
export function Trust({ result }: TabProps): ReactNode {
  return <Reported<GoldenReport> result={result}>{(report) => <TrustMatrix {...report} />}</Reported>;
}

function TrustMatrix({ records, entities, columns }: GoldenReport): ReactNode {
  const [shown, more] = useFirst(columns, 100);
  const all = [...new Set(columns.flatMap(({ trust }) => trust.map(({ source }) => source)))];
  const sources = all.slice(0, MOST_SOURCES).sort();
  const conflicts = columns.reduce((sum, column) => sum + column.conflicts, 0);
  const findings = columns.flatMap(findingsOf);
  return (
    <Scroller className="flex flex-1 flex-col gap-3 p-3">
      <Figures figures={{ Records: records, Entities: entities, "Cells in conflict": conflicts }} />
      <table
        aria-label="Source trust by column"
        className="self-start tabular-nums [&_:is(td,th)]:py-1 [&_:is(td,th)]:pr-5"
      >
        <caption className="pb-1 text-left text-muted text-xs">
          The share of each source's values that are right, estimated from where the sources agree
          {all.length > sources.length && `, for ${MOST_SOURCES} of ${all.length} sources`}. The best is green.
        </caption>
        <thead>
          <tr className="text-left text-xs">
            {["Column", "Takes", "Conflicts"].map((heading) => (
              <th key={heading} scope="col" className="font-medium text-muted last:text-right">
                {heading}
              </th>
            ))}
            {sources.map((source) => (
              <th key={source} scope="col" title={source} className="max-w-36 truncate font-medium">
                {source}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ name, strategy, conflicts: inColumn, trust }) => (
            <tr key={name} className="border-t">
              <th scope="row" className="max-w-56 truncate text-left font-medium">
                {name}
              </th>
              <td className="whitespace-nowrap text-muted">{STRATEGIES[strategy]}</td>
              <td>{inColumn.toLocaleString("en-US")}</td>
              {sources.map((source) => (
                <td key={source}>
                  <Accuracy
                    trust={trust.find((one) => one.source === source)}
                    best={trust.find(({ compared }) => compared > 0)}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
      {findings.length > 0 && <Findings findings={findings} />}
    </Scroller>
  );
}

function Accuracy({ trust, best }: { trust?: SourceTrust; best?: SourceTrust }): ReactNode {
  if (!trust?.compared) return <span className="text-muted text-xs">not compared</span>;
  return (
    <span className="flex items-center gap-2" title={`From ${count(trust.compared, "value")}`}>
      <Meter
        label="Accuracy"
        share={trust.accuracy}
        className={trust === best ? "w-14 *:bg-good" : "w-14 *:bg-line-strong"}
      />
      {formatPercent(trust.accuracy)}
    </span>
  );
}

function findingsOf({ name, copying, spellings }: ColumnReport): string[] {
  return [
    ...copying.map(
      ({ sources: [one, other] }) =>
        `${name}: ${one} and ${other} share their mistakes, so their agreement counts for less.`,
    ),
    ...spellings
      .filter(({ applied }) => applied)
      .map(
        ({ from, to, entities }) =>
          `${name}: "${from}" counts as "${to}", in ${count(entities, "entity", "entities")}.`,
      ),
  ];
}

function Findings({ findings }: { findings: readonly string[] }): ReactNode {
  const [shown, more] = useFirst([...new Set(findings)], 15);
  return (
    <Section title="Copying and spellings">
      <ul className="wrap-anywhere">
        {shown.map((finding) => (
          <li key={finding}>{finding}</li>
        ))}
      </ul>
      {more}
    </Section>
  );
}
