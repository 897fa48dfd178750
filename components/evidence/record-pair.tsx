import { Equal, EqualNot } from "lucide-react";
import type { ReactNode } from "react";
import type { RecordId } from "@/core/table";
import type { PairExplanation } from "@/nodes/integrate/resolve-entities/questions";
import { Marked, Missing } from "./marked";

interface RecordPairProps {
  /** The left record, then the right one. */
  records: readonly [RecordId, RecordId];
  cells: PairExplanation["cells"];
}

/** Two records side by side, with their differences marked. */
export function RecordPair({ records: [first, second], cells }: RecordPairProps): ReactNode {
  const blank = cells.filter(({ left, right }) => left === null && right === null);
  return (
    <table aria-label="The two records" className="w-full table-fixed">
      {blank.length > 0 && (
        <caption className="caption-bottom border-t pt-2 text-left text-muted text-xs">
          Empty in both: {blank.map(({ column }) => column).join(", ")}.
        </caption>
      )}
      <thead>
        <tr className="text-left">
          <td className="w-[23%]" />
          <RecordHeading record={first} />
          <td className="w-7" />
          <RecordHeading record={second} />
        </tr>
      </thead>
      <tbody>
        {cells
          .filter((cell) => !blank.includes(cell))
          .map(({ column, left, right }) => (
            <tr key={column} className="border-t align-top">
              <th scope="row" title={column} className="truncate py-1.5 pr-3 text-left font-normal text-muted">
                {column}
              </th>
              <Cell text={left} against={right} />
              <td className="pt-2">{left !== null && right !== null && <Agreement same={left === right} />}</td>
              <Cell text={right} against={left} />
            </tr>
          ))}
      </tbody>
    </table>
  );
}

function RecordHeading({ record: { source, key } }: { record: RecordId }): ReactNode {
  return (
    <th scope="col" title={`${source} ${key}`} className="truncate pb-1.5 font-semibold">
      {source} <span className="font-normal text-muted text-xs">{key}</span>
    </th>
  );
}

function Cell({ text, against }: { text: string | null; against: string | null }): ReactNode {
  return (
    <td className="wrap-anywhere py-1.5 pr-2">
      {text === null ? <Missing /> : <Marked text={text} against={against} />}
    </td>
  );
}

function Agreement({ same }: { same: boolean }): ReactNode {
  return same ? (
    <Equal size={14} role="img" aria-label="Same" className="text-good" />
  ) : (
    <EqualNot size={14} role="img" aria-label="Different" className="text-warn" />
  );
}
