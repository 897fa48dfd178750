import { clsx } from "clsx";
import { type ComponentProps, type KeyboardEvent, type ReactNode, useState } from "react";
import type { Teacher } from "./lesson";

interface WantedInputProps extends Pick<ComponentProps<"input">, "className" | "onKeyDown" | "placeholder"> {
  teacher: Teacher;
  inputs: readonly string[];
  /** What the program makes of the row. */
  output: string | null;
}

/** A row's result. Typing over it makes the row an example, and so does Enter, which confirms it as it is. */
export function WantedInput({
  teacher,
  inputs,
  output,
  className,
  onKeyDown,
  placeholder,
}: WantedInputProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const wanted = teacher.wantedFor(inputs);
  const shown = wanted ?? output ?? "";

  function commit(text: string | undefined): void {
    setDraft(undefined);
    if (text !== undefined && text !== wanted) teacher.teach(inputs, text);
  }
  function onKey(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter") commit(draft ?? (shown || undefined));
    if (event.key === "Escape") setDraft(undefined);
    onKeyDown?.(event);
  }
  return (
    <input
      aria-label={`Wanted value for ${inputs.join(", ") || "an empty cell"}`}
      autoComplete="off"
      spellCheck={false}
      placeholder={wanted === "" || output === "" ? "null" : placeholder}
      className={clsx("placeholder:text-muted placeholder:italic", wanted !== undefined && "font-medium", className)}
      value={draft ?? shown}
      onChange={(event) => setDraft(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={() => commit(draft === shown ? undefined : draft)}
      onKeyDown={onKey}
    />
  );
}
