import { clsx } from "clsx";
import { Check } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Badge } from "../ui/badge";
import { Key } from "../ui/hint";

interface SheetProps {
  prompt: ReactNode;
  lead?: ReactNode;
  /** They stand beside the prompt, so they are in the same place for every question, however long. */
  choices?: ReactNode;
  children: ReactNode;
}

/** The frame of one question. */
export function Sheet({ prompt, lead, choices, children }: SheetProps): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  // A screen reader then reads each new question, and Enter does not press the button that was clicked last.
  useEffect(() => heading.current?.focus(), []);
  return (
    <div className="flex flex-col gap-5">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-3">
        <div className="wrap-anywhere min-w-64 flex-1">
          <h2 ref={heading} tabIndex={-1} className="font-semibold text-lg outline-none">
            {prompt}
          </h2>
          {lead && <p className="text-muted">{lead}</p>}
        </div>
        {choices && <div className="flex flex-wrap gap-2">{choices}</div>}
      </div>
      {children}
    </div>
  );
}

interface ChoiceProps {
  shortcut?: string;
  chosen: boolean;
  suggested?: boolean;
  /** More about this answer. With it, the choice fills a row. */
  details?: ReactNode;
  onChoose(): void;
  children: ReactNode;
}

/** One possible answer. */
export function Choice({ shortcut, chosen, suggested, details, onChoose, children }: ChoiceProps): ReactNode {
  return (
    <button
      type="button"
      aria-keyshortcuts={shortcut}
      aria-pressed={chosen}
      onClick={onChoose}
      className={clsx(
        "relative flex min-h-10 min-w-32 flex-col justify-center gap-2 rounded-lg border px-3 py-2 text-left",
        chosen ? "border-accent bg-accent-soft" : "border-line-strong bg-surface hover:bg-canvas",
        suggested && "border-accent",
      )}
    >
      <span className="wrap-anywhere flex w-full items-center gap-2 font-medium">
        {shortcut && (
          <span aria-hidden className="shrink-0 text-muted">
            <Key>{shortcut}</Key>
          </span>
        )}
        {children}
        {chosen && <Check size={15} aria-hidden className="shrink-0 text-accent" />}
      </span>
      {details}
      {suggested && (
        <Badge tone="accent" className="absolute -top-2.5 right-2 h-4!">
          Suggested
        </Badge>
      )}
    </button>
  );
}

/** The key of the choice at this place in a list. */
export function numberKey(index: number): string | undefined {
  return index < 9 ? String(index + 1) : undefined;
}
