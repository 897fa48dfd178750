import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import type { ChartReport } from "@/nodes/inspect/chart/report";
import { Empty } from "../ui/notice";
import { ReportedByTable } from "./by-table";
import type { TabProps } from "./view";

const Plotted = dynamic(async () => (await import("../charts/plotted")).Plotted, { ssr: false });

export function Chart({ result }: TabProps): ReactNode {
  return (
    <ReportedByTable<ChartReport> result={result}>
      {(report) => (
        <figure className="flex min-h-0 flex-1 flex-col gap-1 px-3 py-2">
          {report.title && <figcaption className="truncate font-semibold">{report.title}</figcaption>}
          {report.points.length > 0 ? <Plotted report={report} /> : <Empty>There is nothing to draw.</Empty>}
          {report.notes.length > 0 && <p className="text-muted text-xs">{report.notes.join(" ")}</p>}
        </figure>
      )}
    </ReportedByTable>
  );
}
