import { clsx } from "clsx";
import type { ReactNode } from "react";
import { formatShare } from "../format";

/** A thin bar, filled to a share from 0 to 1. */
export function Meter({ label, share, className }: { label: string; share: number; className?: string }): ReactNode {
  const percent = Math.round(100 * Math.min(1, share));
  return (
    <span
      role="img"
      aria-label={`${label}: ${percent}%`}
      className={clsx("block h-1.5 overflow-hidden rounded-full bg-line", className)}
    >
      <span className="block h-full rounded-full bg-accent transition-[width]" style={{ width: `${percent}%` }} />
    </span>
  );
}

/** A meter with its percentage beside it. */
export function ShareMeter({
  label,
  share,
  format = formatShare,
}: {
  label: string;
  share: number;
  format?(share: number): string;
}): ReactNode {
  return (
    <span className="flex items-center gap-2">
      <Meter label={label} share={share} className="flex-1" />
      <span className="w-12 shrink-0 text-right tabular-nums">{format(share)}</span>
    </span>
  );
}
