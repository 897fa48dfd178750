import { clsx } from "clsx";
import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import type { ClusterSummary, Move, SwampReport } from "@/nodes/discover/measure-swampiness/report";
import { Scroller } from "../../ui/scroller";
import { colourOf } from "./treemap";

const LISTS = { clusters: "Clusters", moves: "Moves", unreadable: "Unreadable" } as const;
type List = keyof typeof LISTS;

const NONE: Record<List, string> = {
  clusters: "There is nothing to cluster.",
  moves: "No file has a clearly better place.",
  unreadable: "Every document and table could be read.",
};

interface FindingsProps {
  report: SwampReport;
  chosen: number | undefined;
  onChoose(cluster: number): void;
}

/** Beside the treemap: the clusters, the suggested moves or the unreadable files. */
export function Findings({ report, chosen, onChoose }: FindingsProps): ReactNode {
  const [shown, setShown] = useState<List>("clusters");
  const { first, count: total } = report[shown];
  return (
    <div className="flex w-80 max-w-1/3 shrink-0 flex-col border-l">
      <div className="flex shrink-0 gap-1 border-b p-1.5 text-xs">
        {(Object.keys(LISTS) as List[]).map((list) => (
          <button
            key={list}
            type="button"
            aria-pressed={list === shown}
            className={clsx(
              "truncate rounded px-2 py-0.5",
              list === shown ? "bg-accent-soft font-medium text-accent" : "text-muted hover:bg-raised",
            )}
            onClick={() => setShown(list)}
          >
            {LISTS[list]} {report[list].count.toLocaleString("en-US")}
          </button>
        ))}
      </div>
      <Scroller key={shown}>
        <ul aria-label={LISTS[shown]} className="divide-y">
          {shown === "clusters" &&
            report.clusters.first.map((cluster) => (
              <li key={cluster.cluster}>
                <ClusterButton {...cluster} isChosen={cluster.cluster === chosen} onChoose={onChoose} />
                {cluster.cluster === chosen && (
                  <ul aria-label="Its moves" className="pl-4">
                    {report.moves.first
                      .filter((move) => move.cluster === chosen)
                      .map((move) => (
                        <MoveItem key={move.file} {...move} />
                      ))}
                  </ul>
                )}
              </li>
            ))}
          {shown === "moves" && report.moves.first.map((move) => <MoveItem key={move.file} {...move} explained />)}
          {shown === "unreadable" &&
            report.unreadable.first.map(({ file, reason }) => (
              <li key={file} className="wrap-anywhere px-3 py-1.5">
                {file}
                <p className="text-muted text-xs">{reason}</p>
              </li>
            ))}
        </ul>
        {total === 0 && <p className="p-3 text-muted">{NONE[shown]}</p>}
        {total > first.length && (
          <p className="p-3 text-muted text-xs">
            The output "{shown}", under Data, has {(total - first.length).toLocaleString("en-US")} more.
          </p>
        )}
      </Scroller>
    </div>
  );
}

function ClusterButton(props: ClusterSummary & { isChosen: boolean; onChoose(cluster: number): void }): ReactNode {
  const { cluster, kind, topic, files, folders, cleanliness, isChosen, onChoose } = props;
  return (
    <button
      type="button"
      aria-pressed={isChosen}
      title={topic}
      className={clsx(
        "flex w-full items-center gap-2 px-3 py-1 text-left",
        isChosen ? "bg-accent-soft" : "hover:bg-raised",
      )}
      onClick={() => onChoose(cluster)}
    >
      <span className="size-2.5 shrink-0 rounded-xs" style={{ background: colourOf(cluster) }} />
      <span className="min-w-0 flex-1">
        <span className="block truncate">{topic}</span>
        <span className="block text-muted text-xs">
          {count(files, kind)} in {count(folders, "folder")}
        </span>
      </span>
      <span className="tabular-nums">{cleanliness.toFixed(2)}</span>
    </button>
  );
}

function MoveItem({ file, to, reason, explained }: Move & { explained?: boolean }): ReactNode {
  return (
    <li className="wrap-anywhere px-3 py-1 text-xs">
      {file} <ArrowRight size={12} role="img" aria-label="to" className="inline text-muted" />{" "}
      <b className="font-medium">{to === "." ? "the top folder" : to}</b>
      {explained && <p className="text-muted">{reason}</p>}
    </li>
  );
}
