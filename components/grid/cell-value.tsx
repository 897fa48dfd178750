import type { ReactNode } from "react";

/** A value on one line, in which null, empty text, outer spaces and line breaks can all be told apart. */
export function CellValue({ value }: { value: string | null }): ReactNode {
  if (value === null) return <Token>null</Token>;
  if (value === "") return <Token>empty</Token>;
  const [start, end] = [value.length - value.trimStart().length, value.trimEnd().length];
  if (end === 0) return <Spaces count={value.length} />;
  return (
    <>
      <Spaces count={start} />
      <bdi className="whitespace-pre">{value.slice(start, end).replace(/\r\n?|\n/g, " ↵ ")}</bdi>
      <Spaces count={value.length - end} />
    </>
  );
}

function Token({ children }: { children: string }): ReactNode {
  return <span className="rounded-sm bg-raised px-1 font-normal text-muted text-xs italic">{children}</span>;
}

function Spaces({ count }: { count: number }): ReactNode {
  return count > 0 && <span className="rounded-sm bg-warn-soft text-warn">{"·".repeat(Math.min(count, 20))}</span>;
}
