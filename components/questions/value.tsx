import type { ReactNode } from "react";
import type { cellOverride, valueQuestion } from "@/nodes/integrate/golden-record/questions";
import { Marked } from "../evidence/marked";
import { Meter } from "../ui/meter";
import { Choice, numberKey } from "./choices";
import { OwnValue } from "./own-value";
import type { PropsFor } from "./screen";
import { Sheet } from "./sheet";

/** Which of the values on offer is right for one cell of a golden record. */
export function ValueScreen({
  subject,
  detail,
  suggestion,
  answer,
  onAnswer,
}: PropsFor<typeof valueQuestion>): ReactNode {
  const { context = [], offers = [] } = detail ?? {};
  const choose = (value: string | null): void => onAnswer({ ...(answer ?? suggestion), value });
  const total = offers.reduce((sum, { weight }) => sum + Math.max(0, weight), 0) || 1;
  return (
    <Sheet
      prompt={`Which ${subject.column} is right?`}
      lead={`The sources disagree about the entity ${subject.entity}.`}
      choices={<LeaveEmpty chosen={answer?.value === null} onChoose={choose} />}
    >
      <div className="grid grid-cols-[2fr_3fr] items-start gap-6">
        <dl
          aria-label="The entity"
          className="wrap-anywhere grid grid-cols-[fit-content(40%)_1fr] gap-x-4 gap-y-1.5 rounded-lg bg-canvas p-3 empty:invisible"
        >
          {context.map(({ column, value }) => (
            <div key={column} className="contents">
              <dt className="text-muted">{column}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        <div className="flex min-w-0 flex-col gap-3">
          {offers.map(({ value, sources, weight }, index) => (
            <Choice
              key={value}
              shortcut={numberKey(index)}
              chosen={answer?.value === value}
              suggested={suggestion?.value === value}
              onChoose={() => choose(value)}
              details={
                <span className="flex w-full items-center gap-3 text-muted text-xs">
                  <Meter label="Support" share={Math.max(0, weight) / total} className="w-24 shrink-0" />
                  {sources.join(", ")}
                </span>
              }
            >
              <span>
                <Marked text={value} against={offers[index === 0 ? 1 : 0]?.value ?? null} />
              </span>
            </Choice>
          ))}
          <OwnValue
            initial={offers.some(({ value }) => value === answer?.value) ? "" : (answer?.value ?? "")}
            onChoose={choose}
          />
        </div>
      </div>
    </Sheet>
  );
}

/** A cell that was set by hand in the grid. */
export function OverrideScreen({ subject, detail, answer, onAnswer }: PropsFor<typeof cellOverride>): ReactNode {
  const choose = (value: string | null): void => onAnswer({ ...answer, value });
  return (
    <Sheet
      prompt={`What is the ${subject.column} of ${subject.entity}?`}
      lead={
        detail && `Before it was set by hand, it was ${detail.previous === null ? "empty" : `"${detail.previous}"`}.`
      }
      choices={<LeaveEmpty chosen={answer?.value === null} onChoose={choose} />}
    >
      <OwnValue initial={answer?.value ?? ""} onChoose={choose} />
    </Sheet>
  );
}

function LeaveEmpty({ chosen, onChoose }: { chosen: boolean; onChoose(value: null): void }): ReactNode {
  return (
    <Choice shortcut="E" chosen={chosen} onChoose={() => onChoose(null)}>
      Leave it empty
    </Choice>
  );
}
