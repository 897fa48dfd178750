import type { ReactNode } from "react";
import { differences } from "./differences";

/** `text`, with a mark on whatever `against` does not have. */
export function Marked({ text, against }: { text: string; against: string | null }): ReactNode {
  if (against === null || against === text) return text;
  let offset = 0;
  return differences(text, against)[0].map((stretch) => {
    offset += stretch.text.length;
    return stretch.differs ? (
      <mark key={offset} className="whitespace-pre-wrap rounded-xs bg-warn-soft text-warn font-medium">
        {stretch.text}
      </mark>
    ) : (
      stretch.text
    );
  });
}

/** Stands for a cell that has no value. */
export function Missing(): ReactNode {
  return <span className="text-muted italic">empty</span>;
}
