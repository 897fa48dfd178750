import type { ReactNode } from "react";

/** One part of the pane on the right. */
export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="flex flex-col gap-3 border-t p-3 [aside>&:first-child]:border-t-0">
      <h2 className="font-semibold text-muted text-xs uppercase tracking-wide">{title}</h2>
      {children}
    </section>
  );
}
