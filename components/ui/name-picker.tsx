import { Command } from "cmdk";
import { ChevronDown, Table2 } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "./button";

const MOST_LISTED = 200;
const UNPICKED = "Choose…";

interface NamePickerProps {
  /** What is picked, such as "Table". */
  label: string;
  options: readonly { readonly name: string; readonly note: string }[];
  /** Empty while none is picked. */
  value: string;
  onPick(name: string): void;
}

/** Picks one of what may be thousands of tables, by typing some of its name. */
export function NamePicker({ label, options, value, onPick }: NamePickerProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [search, setSearch] = useState("");
  const matching = options.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button
          icon={Table2}
          aria-label={`${label}: ${value || UNPICKED}`}
          className="max-w-72"
          onClick={() => setSearch("")}
        >
          <span className="truncate">{value || UNPICKED}</span>
          <span hidden={!value} className="font-normal text-muted text-xs tabular-nums">
            {options.findIndex(({ name }) => name === value) + 1} of {options.length.toLocaleString("en-US")}
          </span>
          <ChevronDown size={13} aria-hidden className="shrink-0" />
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="z-50 w-88 rounded-md border bg-surface shadow-lg"
        >
          <Command label={`Find a ${label.toLowerCase()}`} shouldFilter={false}>
            <Command.Input
              placeholder="Find by name"
              className="h-8 w-full border-b px-3 outline-none placeholder:text-muted"
              value={search}
              onValueChange={setSearch}
            />
            <Command.List className="max-h-60 overflow-auto p-1">
              {matching.slice(0, MOST_LISTED).map(({ name, note }) => (
                <Command.Item
                  key={name}
                  value={JSON.stringify(name)}
                  className="flex h-7 cursor-pointer items-center justify-between gap-3 rounded px-2 aria-selected:bg-raised"
                  onSelect={() => {
                    setOpen(false);
                    onPick(name);
                  }}
                >
                  <span className="truncate">{name}</span>
                  <span className="shrink-0 text-muted text-xs tabular-nums">{note}</span>
                </Command.Item>
              ))}
            </Command.List>
            {(matching.length === 0 || matching.length > MOST_LISTED) && (
              <p className="px-3 pb-2 text-muted text-xs">
                {matching.length === 0
                  ? "No name holds that."
                  : `Type to find the other ${(matching.length - MOST_LISTED).toLocaleString("en-US")}.`}
              </p>
            )}
          </Command>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
