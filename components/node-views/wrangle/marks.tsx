import { clsx } from "clsx";
import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import type { QuestionKind } from "@/core/question";
import { isOrigin } from "@/core/table";
import { rowMark, valueMark } from "@/nodes/wrangle/select-mappings/questions";
import { CellValue } from "../../grid/cell-value";
import { Button } from "../../ui/button";
import { type CellProps, type Subject, useDecisions } from "../view";

/** Marks the open cell's value, or its whole row, right or wrong. */
export function Marks(props: CellProps): ReactNode {
  const { column, row } = props;
  const value = row.get(column) ?? null;
  const cells = [...row].filter(([name]) => !isOrigin(name)).map(([name, text]) => ({ column: name, value: text }));
  return (
    <>
      <p className="wrap-anywhere line-clamp-4 shrink-0 font-semibold">
        {value?.trim() ? value : <CellValue value={value} />}
      </p>
      {value?.trim() && !isOrigin(column) && (
        <Verdict on={props} kind={valueMark} about={{ column, value }} noun="value" />
      )}
      <Verdict on={props} kind={rowMark} about={{ cells }} noun="row" />
    </>
  );
}

const EFFECTS = {
  value: ["The next run favours rows that hold it.", "The next run counts it against every row that holds it."],
  row: ["In the next run it vouches for its values.", "The next run leaves it out."],
} as const;

interface VerdictProps<About> {
  on: Subject;
  kind: QuestionKind<About, null, { right: boolean }>;
  about: About;
  noun: keyof typeof EFFECTS;
}

/** Pressing the button that is down takes the mark back. */
function Verdict<About>({ on, kind, about, noun }: VerdictProps<About>): ReactNode {
  const { made, busy, change } = useDecisions(on, kind);
  const canonical = (subject: About): string => JSON.stringify(kind.subject.parse(subject));
  const mark = made.find(({ subject }) => canonical(subject) === canonical(about));
  return (
    <div className="flex flex-col gap-1">
      <div className="flex items-center gap-1.5">
        <span className="flex-1">This {noun} is</span>
        {[true, false].map((right) => {
          const isDown = mark?.answer.right === right;
          return (
            <Button
              key={String(right)}
              icon={right ? Check : X}
              aria-label={`This ${noun} is ${right ? "right" : "wrong"}`}
              aria-pressed={isDown}
              aria-disabled={busy}
              className={clsx(
                isDown && (right ? "border-good! bg-good-soft! text-good" : "border-bad! bg-bad-soft! text-bad"),
              )}
              onClick={() =>
                busy || change(isDown ? { remove: [mark.question] } : { set: [{ subject: about, answer: { right } }] })
              }
            >
              {right ? "Right" : "Wrong"}
            </Button>
          );
        })}
      </div>
      {mark && (
        <p className="text-muted text-xs">
          {EFFECTS[noun][mark.answer.right ? 0 : 1]} Marked by {mark.decidedBy}.
        </p>
      )}
    </div>
  );
}
