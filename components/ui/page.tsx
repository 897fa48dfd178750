import { clsx } from "clsx";
import { type ReactNode, useId } from "react";

/** A scrolling column of content under a heading. */
export function Page({
  title,
  lead,
  actions,
  children,
}: {
  title: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="relative min-h-0 min-w-0 flex-1 overflow-auto">
      <div className="mx-auto flex max-w-6xl flex-col gap-4 p-6">
        <div className="flex items-start gap-2">
          <div className="min-w-0 flex-1">
            <h1 className="flex items-center gap-2 font-semibold text-lg">{title}</h1>
            {lead && <p className="wrap-anywhere text-muted">{lead}</p>}
          </div>
          {actions}
        </div>
        {children}
      </div>
    </div>
  );
}

interface CardProps {
  title: string;
  actions?: ReactNode;
  /** For a table or list that reaches the edges. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, actions, flush, children }: CardProps): ReactNode {
  const heading = useId();
  return (
    <section aria-labelledby={heading} className="min-w-0 overflow-hidden rounded-lg border bg-surface">
      <div className="flex h-10 items-center gap-2 border-b px-4">
        <h2 id={heading} className="flex-1 truncate font-semibold">
          {title}
        </h2>
        {actions}
      </div>
      <div className={clsx(!flush && "flex flex-col gap-3 p-4")}>{children}</div>
    </section>
  );
}

/** A list at the side, from which one thing is picked for the page beside it. */
export function Rail({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <nav
      aria-label={label}
      className="relative flex w-72 shrink-0 flex-col gap-0.5 overflow-auto border-r bg-surface p-2"
    >
      {children}
    </nav>
  );
}

export function RailItem({
  current,
  onPick,
  children,
}: {
  current: boolean;
  onPick(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <button
      type="button"
      aria-current={current}
      onClick={onPick}
      className={clsx(
        "flex w-full shrink-0 flex-col gap-0.5 rounded-md px-2.5 py-2 text-left *:w-full",
        current ? "bg-accent-soft" : "hover:bg-raised",
      )}
    >
      {children}
    </button>
  );
}

/** A form control under its name. */
export function Labelled({
  label,
  className,
  children,
}: {
  label: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
    <label className={clsx("flex min-w-0 flex-col gap-1", className)}>
      <span className="font-medium text-muted text-xs">{label}</span>
      {children}
    </label>
  );
}
