import type { ReactNode } from "react";
import type { Digest } from "@/core/json";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { useReport } from "./view";

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-1.5">
      <h3 className="font-semibold text-muted text-xs">{title}</h3>
      {children}
    </section>
  );
}

export function Reported<Report>({
  result,
  children,
}: {
  result: Digest;
  children(report: Report): ReactNode;
}): ReactNode {
  return (
    <Loaded query={useReport<Report>(result)}>
      {(report) =>
        report ? (
          children(report)
        ) : (
          <Empty>This view is for one table, and the node ran on each of several. See Data.</Empty>
        )
      }
    </Loaded>
  );
}
