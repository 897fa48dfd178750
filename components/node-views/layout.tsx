import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import type { Digest } from "@/core/json";
import { Button } from "../ui/button";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { useReport } from "./view";

/** The part of a tab that scrolls. */
export function Scroller({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div tabIndex={0} className={clsx("relative min-h-0 min-w-0 overflow-auto", className ?? "flex-1")}>
      {children}
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-1.5">
      <h3 className="font-semibold text-muted text-xs">{title}</h3>
      {children}
    </section>
  );
}

/** Headline numbers, by name. */
export function Figures({ figures }: { figures: Readonly<Record<string, string | number | undefined>> }): ReactNode {
  return (
    <dl className="flex flex-wrap gap-x-7 gap-y-2">
      {Object.entries(figures)
        .filter(([, value]) => value !== undefined)
        .map(([name, value]) => (
          <div key={name}>
            <dt className="text-muted text-xs">{name}</dt>
            <dd className="font-semibold text-base tabular-nums">{value?.toLocaleString("en-US")}</dd>
          </div>
        ))}
    </dl>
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

/** The first items of a list that may be long, and a button for more if there are any. */
export function useFirst<Item>(items: readonly Item[], step: number): [readonly Item[], ReactNode] {
  const [most, setMost] = useState(step);
  const more = items.length > most && (
    <Button variant="quiet" className="self-start" onClick={() => setMost(most + step)}>
      Show more ({(items.length - most).toLocaleString("en-US")} left)
    </Button>
  );
  return [items.slice(0, most), more];
}
