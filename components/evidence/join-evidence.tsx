import type { ReactNode } from "react";
import { type JoinEvidence, type JoinSubject, PRIOR } from "@/nodes/discover/find-joins/questions";
import { formatShare } from "../format";
import { CellValue } from "../grid/cell-value";
import { Meter } from "../ui/meter";
import { Waterfall } from "./waterfall";

/** The two sides of a join, each with some of its values and how many of them meet the other's. */
export function JoinSides({ subject, evidence }: { subject: JoinSubject; evidence: JoinEvidence }): ReactNode {
  const sides = [
    {
      table: subject.table,
      columns: subject.columns,
      values: evidence.samples,
      share: evidence.containment,
      note: "found",
    },
    {
      table: subject.referencedTable,
      columns: subject.referencedColumns,
      values: evidence.referencedSamples,
      share: evidence.coverage,
      note: "referred to",
    },
  ];
  return (
    <div className="grid grid-cols-2 gap-3">
      {sides.map(({ table, columns, values, share, note }) => (
        <div key={note} className="flex min-w-0 flex-col gap-1 rounded-md border px-2 py-1.5">
          <p title={`${table}: ${columns.join(", ")}`} className="truncate">
            <span className="text-muted">{table}</span> <b className="font-medium">{columns.join(", ")}</b>
          </p>
          <div className="flex items-center gap-2 text-muted text-xs tabular-nums">
            <Meter label={`Values ${note}`} share={share} className="flex-1" />
            {formatShare(share)} {note}
          </div>
          <p className="line-clamp-2 text-xs">
            {[...new Set(values)].map((value) => (
              <span key={value} className="mr-1 inline-block max-w-full truncate rounded bg-raised px-1 align-bottom">
                <CellValue value={value} />
              </span>
            ))}
          </p>
        </div>
      ))}
    </div>
  );
}

/** How the classifier weighed a join. The other method weighs nothing. */
export function JoinWeights({ weights, score }: JoinEvidence): ReactNode {
  if (weights.length === 0) return null;
  return (
    <Waterfall
      words={{
        against: "chance",
        towards: "join",
        verdict: "Chance of a foreign key",
        start: "any column within a key",
      }}
      prior={weights.find(({ label }) => label === PRIOR)?.bits ?? 0}
      evidence={weights.flatMap(({ label, bits }) =>
        label === PRIOR ? [] : { field: label, finding: "", weight: bits },
      )}
      probability={score}
    />
  );
}
