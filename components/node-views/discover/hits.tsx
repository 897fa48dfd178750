import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import { type Hit, type HitsReport, rankedOn, SIDES, type Side } from "@/nodes/discover/hits/report";
import { formatPercent } from "../../format";
import { Badge } from "../../ui/badge";
import { Listing } from "../../ui/listing";
import { ShareMeter } from "../../ui/meter";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { Segmented } from "../../ui/segmented";
import { useFirst } from "../../ui/use-first";
import { Reported } from "../layout";
import type { TabProps } from "../view";

const AT_A_TIME = 100;

/** The tables that a node found, overall or in one side's own ranking, and why. */
export function Hits({ result }: TabProps): ReactNode {
  return <Reported<HitsReport> result={result}>{(report) => <Rankings {...report} />}</Reported>;
}

function Rankings({ searched, sides, hits }: HitsReport): ReactNode {
  const [ranking, setRanking] = useState<Side | "all">("all");
  if (hits.length === 0) return <Empty>Nothing was found among {count(searched, "table")}.</Empty>;
  const options = [
    { value: "all" as const, title: "All", count: hits.length },
    ...sides.map((side) => ({ value: side, title: SIDES[side], count: rankedOn(hits, side).length })),
  ];
  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-3 border-b px-2">
        <Segmented label="Ranking" options={options} value={ranking} onPick={setRanking} />
        <p className="text-muted text-xs tabular-nums">
          {hits.length.toLocaleString("en-US")} of {count(searched, "table")}
        </p>
      </div>
      <Scroller>
        {ranking === "all" ? (
          <HitListing hits={hits} sides={sides} />
        ) : (
          <HitListing hits={rankedOn(hits, ranking)} sides={sides} side={ranking} />
        )}
      </Scroller>
    </>
  );
}

interface HitListingProps {
  hits: readonly Hit[];
  /** Those that get a column of ranks. */
  sides: readonly Side[];
  /** Shows this side's measures and reasons alone. */
  side?: Side;
  nameOf?(table: string): ReactNode;
}

export function HitListing({ hits, sides, side, nameOf = (table) => table }: HitListingProps): ReactNode {
  const [shown, more] = useFirst(hits, AT_A_TIME);
  const columns = {
    Table: "w-1/4",
    Certainty: "w-32",
    Coverage: "w-32",
    ...Object.fromEntries(sides.map((name) => [SIDES[name], "w-20"])),
    Why: "",
  };
  return (
    <>
      <Listing label="Hits" columns={columns}>
        {shown.map((hit) => {
          const { certainty, coverage } = (side && hit.sides[side]) ?? hit;
          return (
            <tr key={hit.table} className="align-top">
              <td>
                <div className="wrap-anywhere font-medium">{nameOf(hit.table)}</div>
                <div className="text-muted text-xs">{count(hit.rows, "row")}</div>
              </td>
              <td>
                <ShareMeter label="Certainty" share={certainty} format={formatPercent} />
              </td>
              <td>
                <ShareMeter label="Coverage" share={coverage} format={formatPercent} />
              </td>
              {sides.map((name) => (
                <td key={name}>{hit.sides[name] && <Badge tone="accent">#{hit.sides[name].rank}</Badge>}</td>
              ))}
              <td>
                <ul className="wrap-anywhere">
                  {hit.reasons
                    .filter((reason) => reason.side === (side ?? reason.side))
                    .map(({ side: found, text }) => (
                      <li key={found + text}>{text}</li>
                    ))}
                </ul>
              </td>
            </tr>
          );
        })}
      </Listing>
      {more}
    </>
  );
}
