import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";

/** A tooltip on its one child. */
export function Hint({ text, children }: { text: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content sideOffset={4} className="z-50 max-w-80 rounded-md bg-ink px-2 py-1 text-surface text-xs">
          {text}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

export function Key({ children }: { children: ReactNode }): ReactNode {
  return <kbd className="rounded border border-current/30 px-1 font-normal font-sans text-xs">{children}</kbd>;
}
