import { clsx } from "clsx";
import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { FIELD } from "../ui/input";

const QUIET = "min-w-0 truncate rounded-md border border-transparent px-1.5 hover:border-line-strong";

type Props = Omit<ComponentProps<"input">, "value"> & {
  value: string;
  /** It looks like plain text until it is pointed at. */
  quiet?: boolean;
  onCommit(text: string): unknown;
};

/** A field for a name or a path, of which half is no use. It commits on Enter or on leaving, and Escape takes it back. */
export function DraftInput({ value, quiet, onCommit, className, ...props }: Props): ReactNode {
  const [draft, setDraft] = useState<string>();
  const pending = useRef<() => void>(undefined);
  const commit = (): void => {
    const finish = pending.current;
    pending.current = undefined;
    setDraft(undefined);
    finish?.();
  };
  // A field that is removed while it has the focus gets no blur event.
  useEffect(() => () => pending.current?.(), []);
  return (
    <input
      spellCheck={false}
      autoComplete="off"
      {...props}
      data-draft={draft === undefined ? undefined : ""}
      className={clsx(quiet ? QUIET : FIELD, "h-7", className)}
      value={draft ?? value}
      onChange={({ target: { value: text } }) => {
        setDraft(text);
        pending.current = () => text.trim() !== value && onCommit(text.trim());
      }}
      onBlur={commit}
      onKeyDown={({ key }) => {
        if (key === "Escape") pending.current = undefined;
        if (key === "Escape" || key === "Enter") commit();
      }}
    />
  );
}
