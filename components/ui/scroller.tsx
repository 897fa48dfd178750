import { clsx } from "clsx";
import type { ReactNode } from "react";

/** The part of a pane that scrolls. */
export function Scroller({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div tabIndex={0} className={clsx("relative min-h-0 min-w-0 overflow-auto", className ?? "flex-1")}>
      {children}
    </div>
  );
}
