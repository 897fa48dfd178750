import type { ReactNode } from "react";
import type { Candidate } from "@/nodes/integrate/match-schemas/questions";
import { Meter } from "../ui/meter";

const RESPECTS = { name: "Name", values: "Values", format: "Format", distribution: "Spread" } as const;

/** How alike two columns are in each respect. A dashed line is one in which they cannot be compared. */
export function Likeness({ evidence }: Pick<Candidate, "evidence">): ReactNode {
  return (
    <span className="grid grid-cols-4 gap-2 text-muted text-xs">
      {Object.entries(RESPECTS).map(([respect, label]) => {
        const share = evidence[respect as keyof typeof RESPECTS];
        return (
          <span key={respect}>
            {label}
            {share === null ? (
              <span className="mt-0.5 block border-t border-dashed" />
            ) : (
              <Meter label={label} share={share} />
            )}
          </span>
        );
      })}
    </span>
  );
}
