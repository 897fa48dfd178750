import { clsx } from "clsx";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";

export function Notice({
  tone,
  className,
  children,
}: {
  tone: Tone;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div
      role={tone === "bad" ? "alert" : undefined}
      className={clsx("wrap-anywhere rounded-md px-2.5 py-1.5", TONES[tone], className)}
    >
      {children}
    </div>
  );
}

/** Fills a panel that has nothing to show, saying why and what to do. */
export function Empty({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-3 p-6 text-center text-muted">{children}</div>
  );
}
