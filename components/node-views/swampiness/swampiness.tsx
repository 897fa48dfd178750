import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import type { KindScore, Share, SwampReport } from "@/nodes/discover/measure-swampiness/report";
import { formatBytes } from "../../format";
import { Meter } from "../../ui/meter";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { Reported, Section } from "../layout";
import type { TabProps } from "../view";
import { Findings } from "./findings";
import { Treemap } from "./treemap";

/** A tree's score and make-up, where its related files lie, and what to move. */
export function Swampiness({ result }: TabProps): ReactNode {
  return <Reported<SwampReport> result={result}>{(report) => <Survey key={result} report={report} />}</Reported>;
}

function Survey({ report }: { report: SwampReport }): ReactNode {
  const [chosen, setChosen] = useState<number>();
  const choose = (cluster: number): void => setChosen(cluster === chosen ? undefined : cluster);
  return (
    <div className="flex min-h-0 flex-1">
      <Scroller className="flex w-60 shrink-0 flex-col gap-3 border-r p-3">
        <Score {...report} />
        <Shares title="By type" shares={report.byType} total={report.files} />
        <Shares title="By size" shares={report.bySize} total={report.files} />
      </Scroller>
      {report.treemap.length > 0 ? (
        <Treemap patches={report.treemap} clusters={report.clusters.first} chosen={chosen} onChoose={choose} />
      ) : (
        <Empty>This tree holds no document or table that can be read.</Empty>
      )}
      <Findings report={report} chosen={chosen} onChoose={choose} />
    </div>
  );
}

function Score({
  cleanliness,
  cleanlinessAfterMoves,
  moves,
  files,
  folders,
  bytes,
  documents,
  tables,
}: SwampReport): ReactNode {
  return (
    <section aria-label="Cleanliness" className="flex flex-col gap-1">
      <div className="flex items-baseline justify-between">
        <h3 className="font-medium">Cleanliness</h3>
        <span className="font-semibold text-lg tabular-nums">{cleanliness?.toFixed(2) ?? "none"}</span>
      </div>
      {cleanliness !== null && <Meter label="Cleanliness" share={cleanliness} className="shrink-0" />}
      <div className="text-muted text-xs">
        {moves.count > 0 && (
          <p>
            {cleanlinessAfterMoves?.toFixed(2)} after {count(moves.count, "suggested move")}
          </p>
        )}
        <p>
          {count(files, "file")} in {count(folders, "folder")}, {formatBytes(bytes)}
        </p>
        <OfKind noun="document" {...documents} />
        <OfKind noun="table" {...tables} />
      </div>
    </section>
  );
}

function OfKind({ noun, files, clusters, cleanliness }: KindScore & { noun: string }): ReactNode {
  if (cleanliness === null) return null;
  return (
    <p>
      {count(files, noun)} in {count(clusters, "cluster")}: {cleanliness.toFixed(2)}
    </p>
  );
}

function Shares({ title, shares, total }: { title: string; shares: readonly Share[]; total: number }): ReactNode {
  const filled = shares.filter(({ files }) => files > 0);
  if (filled.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="grid grid-cols-[minmax(0,5.5rem)_1fr_auto_auto] items-center gap-x-2 gap-y-0.5 text-xs tabular-nums">
        {filled.map(({ name, files, bytes }) => (
          <li key={name} className="col-span-full grid grid-cols-subgrid items-center">
            <span title={name} className="truncate">
              {name}
            </span>
            <Meter label="Share of the files" share={files / total} />
            <span className="text-right">{files.toLocaleString("en-US")}</span>
            <span className="text-right text-muted">{formatBytes(bytes)}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
