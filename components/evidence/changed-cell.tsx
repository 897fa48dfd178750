import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { CellValue } from "../grid/cell-value";
import { differences } from "./differences";

const MARKS = { before: "bg-bad-soft text-bad", after: "bg-good-soft text-good" } as const;

interface SideProps {
  side: keyof typeof MARKS;
  value: string | null;
  other: string | null;
}

/** One side of a change: what it took out is marked in red, and what it put in in green. */
export function ChangedValue({ side, value, other }: SideProps): ReactNode {
  if (!value) return <CellValue value={value} />;
  if (!other)
    return (
      <mark className={`rounded-xs ${MARKS[side]}`}>
        <CellValue value={value} />
      </mark>
    );
  let end = 0;
  return differences(value, other)[0].map(({ text, differs }) => {
    end += text.length;
    const line = text.replace(/\r\n?|\n/g, "↵");
    return differs ? (
      <mark key={end} className={`whitespace-pre rounded-xs ${MARKS[side]}`}>
        {line.trim() ? line : "·".repeat(line.length)}
      </mark>
    ) : (
      <span key={end} className="whitespace-pre">
        {line}
      </span>
    );
  });
}

/** Both sides of a change, on one line. */
export function ChangedCell({ before, after }: { before: string | null; after: string | null }): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <span title={before ?? undefined} className="truncate">
        <ChangedValue side="before" value={before} other={after} />
      </span>
      <ArrowRight size={12} role="img" aria-label="to" className="shrink-0 text-muted" />
      <span title={after ?? undefined} className="truncate">
        <ChangedValue side="after" value={after} other={before} />
      </span>
    </span>
  );
}
