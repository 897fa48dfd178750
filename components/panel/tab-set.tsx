import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import { TabTrigger } from "../ui/tab";

export interface Tab {
  readonly title: string;
  readonly badge?: ReactNode;
  readonly content: ReactNode;
}

interface TabSetProps {
  tabs: readonly Tab[];
  chosen: string | undefined;
  onChoose(title: string): void;
  /** Goes beside the tabs. */
  children: ReactNode;
  tools: ReactNode;
}

export function TabSet({ tabs, chosen, onChoose, children, tools }: TabSetProps): ReactNode {
  const open = tabs.find(({ title }) => title === chosen) ?? tabs[0];
  // An id is made from the value, and cannot hold a space.
  const placeOf = (tab?: Tab): string => String(tab && tabs.indexOf(tab));
  return (
    <Tabs.Root
      value={placeOf(open)}
      onValueChange={(value) => onChoose(tabs[Number(value)]?.title ?? "")}
      className="flex min-h-0 flex-1 flex-col"
    >
      <div className="flex h-9 shrink-0 items-center gap-1 border-b px-1">
        <Tabs.List aria-label="Views of the node" className="flex h-full shrink-0">
          {tabs.map((tab) => (
            <TabTrigger key={tab.title} value={placeOf(tab)}>
              {tab.title}
              {tab.badge}
            </TabTrigger>
          ))}
        </Tabs.List>
        <div className="flex min-w-0 flex-1">{children}</div>
        {tools}
      </div>
      <Tabs.Content
        key={open?.title}
        value={placeOf(open)}
        tabIndex={-1}
        className="flex min-h-0 flex-1 flex-col outline-none"
      >
        {open?.content}
      </Tabs.Content>
    </Tabs.Root>
  );
}
