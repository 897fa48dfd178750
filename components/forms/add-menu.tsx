import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Menu, MenuItem } from "../ui/menu";

interface Props<Option> {
  label: string;
  /** What the button says, if not its label. */
  text?: string;
  options: readonly Option[];
  onPick(option: Option): unknown;
}

/** Picks something to act on at once. A `<select>` would act on the first arrow key. */
export function AddMenu<Option extends { readonly text: string }>({
  label,
  text = `${label}…`,
  options,
  onPick,
}: Props<Option>): ReactNode {
  const trigger = (
    <button
      type="button"
      aria-label={label}
      disabled={options.length === 0}
      className="flex h-7 min-w-0 shrink-0 items-center justify-between gap-1 rounded-md border border-line-strong border-dashed bg-surface pr-1.5 pl-2.5 text-muted enabled:hover:text-ink disabled:opacity-60"
    >
      <span className="truncate">{text}</span>
      <ChevronDown size={14} aria-hidden className="shrink-0" />
    </button>
  );
  return (
    <Menu align="start" trigger={trigger}>
      {options.map((option) => (
        <MenuItem key={option.text} onSelect={() => onPick(option)}>
          <span className="max-w-72 truncate">{option.text}</span>
        </MenuItem>
      ))}
    </Menu>
  );
}
