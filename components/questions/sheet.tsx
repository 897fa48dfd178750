import { type ReactNode, useEffect, useRef } from "react";

interface SheetProps {
  prompt: ReactNode;
  lead?: ReactNode;
  /** They stand beside the prompt, so they are in the same place for every question, however long. */
  choices?: ReactNode;
  children: ReactNode;
}

/** The frame of one question. */
export function Sheet({ prompt, lead, choices, children }: SheetProps): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  // A screen reader then reads each new question, and Enter does not press the button that was clicked last.
  useEffect(() => heading.current?.focus(), []);
  return (
    <div className="flex flex-col gap-5">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-3">
        <div className="wrap-anywhere min-w-64 flex-1">
          <h2 ref={heading} tabIndex={-1} className="font-semibold text-lg outline-none">
            {prompt}
          </h2>
          {lead && <p className="text-muted">{lead}</p>}
        </div>
        {choices && <div className="flex flex-wrap gap-2">{choices}</div>}
      </div>
      {children}
    </div>
  );
}
