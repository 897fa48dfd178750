import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";

interface SegmentedProps<Value extends string> {
  label: string;
  options: readonly { readonly value: Value; readonly title: string; readonly count?: number }[];
  value: Value;
  onPick(value: NoInfer<Value>): void;
}

/** A few choices side by side, of which one is on. */
export function Segmented<Value extends string>({ label, options, value, onPick }: SegmentedProps<Value>): ReactNode {
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value}
      onValueChange={onPick}
      className="flex h-7 shrink-0 rounded-md bg-raised p-0.5"
    >
      {options.map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          className="flex items-center gap-1 whitespace-nowrap rounded px-2 font-medium text-muted hover:text-ink aria-checked:bg-surface aria-checked:text-ink aria-checked:shadow-xs"
        >
          {option.title}{" "}
          {option.count !== undefined && (
            <span className="font-normal text-muted text-xs tabular-nums">{option.count.toLocaleString("en-US")}</span>
          )}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
