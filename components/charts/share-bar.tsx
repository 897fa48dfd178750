import { clsx } from "clsx";
import type { ReactNode } from "react";

/** A share in words that never round to nothing or to all. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 && share > 0.999) return ">99.9%";
  return `${Number((share * 100).toFixed(1))}%`;
}

/** A bar that is filled to a share from 0 to 1. The figure belongs beside it. */
export function ShareBar({
  share,
  colour = "bg-accent",
  className,
}: {
  share: number;
  colour?: string;
  className?: string;
}): ReactNode {
  return (
    <span aria-hidden className={clsx("block h-1.5 overflow-hidden rounded-full bg-line", className)}>
      <span
        className={clsx("block h-full rounded-full", colour, share > 0 && "min-w-0.5")}
        style={{ width: `${share * 100}%` }}
      />
    </span>
  );
}
