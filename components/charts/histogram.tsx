import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { Filter } from "@/core/table-view";
import { count } from "@/core/words";
import type { ColumnProfile } from "@/server/results/profile";

interface Bar {
  readonly label: string;
  readonly rows: number;
  /** What picks out the bar's rows. */
  readonly filters: Filter[];
}

function barsOf({ column, bins, commonest }: ColumnProfile): Bar[] {
  if (bins.length === 0) {
    return commonest.map(({ value, rows }) => ({ label: value, rows, filters: [{ column, test: "is", value }] }));
  }
  return bins.map(({ least, greatest, rows }) => ({
    label: least === greatest ? least : `${least} to ${greatest}`,
    rows,
    filters: [
      { column, test: "at-least", value: least },
      { column, test: "at-most", value: greatest },
    ],
  }));
}

interface HistogramProps {
  profile: ColumnProfile;
  className: string;
  /** Makes the bars buttons. */
  onPick?(filters: Filter[]): void;
}

/** The spread of numbers or times, from least to greatest; or, in grey, the commonest values of any other column. */
export function Histogram({ profile, className, onPick }: HistogramProps): ReactNode {
  const bars = barsOf(profile);
  const isSpread = profile.bins.length > 0;
  // Values that each occur once are drawn low: there is no commonest among them.
  const tallest = Math.max(isSpread ? 1 : 6, ...bars.map(({ rows }) => rows));
  return (
    <div aria-hidden={!onPick} className={clsx("flex gap-px", className)}>
      {bars.map(({ label, rows, filters }, place) => {
        const title = rows > 0 ? `${label}: ${count(rows, "row")}` : undefined;
        const bar = (
          <span
            className={clsx(
              "w-full rounded-t-xs",
              isSpread ? "bg-accent/70" : "bg-line-strong",
              rows > 0 && "min-h-px",
            )}
            style={{ height: `${(100 * rows) / tallest}%` }}
          />
        );
        const shape = clsx("flex min-w-0 flex-1 items-end", bars.length < 6 && "max-w-1/6");
        const key = rows > 0 ? `${place} ${label}` : place;
        return onPick && rows > 0 ? (
          <button
            key={key}
            type="button"
            title={title}
            aria-label={title}
            className={clsx(shape, "hover:bg-raised")}
            onClick={() => onPick(filters)}
          >
            {bar}
          </button>
        ) : (
          <span key={key} title={title} className={shape}>
            {bar}
          </span>
        );
      })}
    </div>
  );
}
