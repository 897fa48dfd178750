import { clsx } from "clsx";
import type { ReactNode } from "react";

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
