import { Tabs } from "radix-ui";
import type { ReactNode } from "react";

/** One tab of a Radix `Tabs.List`. */
export function TabTrigger({ value, children }: { value: string; children: ReactNode }): ReactNode {
  return (
    <Tabs.Trigger
      value={value}
      className="-mb-px flex items-center gap-1.5 border-transparent border-b-2 px-2.5 font-medium text-muted hover:text-ink aria-selected:border-accent aria-selected:text-ink"
    >
      {children}
    </Tabs.Trigger>
  );
}
