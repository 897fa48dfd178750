import type { ReactNode } from "react";

/** A checkbox with its label. */
export function Tick({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ReactNode;
}): ReactNode {
  return (
    <label className="flex min-w-0 items-center gap-2">
      <input
        type="checkbox"
        className="shrink-0 accent-accent"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
      {children}
    </label>
  );
}
