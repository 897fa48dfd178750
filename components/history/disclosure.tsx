import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

/** A node's name in a row, as the button that opens more below that row. */
export function Disclosure({ name, isOpen, onToggle }: { name: string; isOpen: boolean; onToggle(): void }): ReactNode {
  return (
    <button
      type="button"
      title={name}
      aria-expanded={isOpen}
      onClick={onToggle}
      className="flex max-w-full items-center gap-1 font-medium hover:text-accent"
    >
      <ChevronRight size={14} aria-hidden className={clsx("shrink-0 text-muted", isOpen && "rotate-90")} />
      <span className="truncate">{name}</span>
    </button>
  );
}
