import { clsx } from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "./button";

interface DialogProps {
  title: string;
  onClose(): void;
  wide?: boolean;
  /** Buttons, the main one last. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, wide, actions, children }: DialogProps): ReactNode {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Radix.Content
          aria-describedby={undefined}
          className={clsx(
            "fixed top-[8vh] left-1/2 z-40 flex max-h-[84vh] w-[94vw] -translate-x-1/2 flex-col rounded-lg border bg-surface shadow-xl",
            wide ? "max-w-5xl" : "max-w-lg",
          )}
        >
          <Radix.Title className="truncate border-b py-3 pr-12 pl-4 font-semibold text-base">{title}</Radix.Title>
          <div className="min-h-0 flex-1 overflow-auto p-4">{children}</div>
          {actions && <div className="flex justify-end gap-2 border-t px-4 py-3">{actions}</div>}
          <Button variant="quiet" icon={X} aria-label="Close" className="absolute top-2.5 right-2" onClick={onClose} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
