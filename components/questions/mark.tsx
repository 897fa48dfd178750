import { Fragment, type ReactNode } from "react";
import type { rowMark, valueMark } from "@/nodes/wrangle/select-mappings/questions";
import { CellValue } from "../grid/cell-value";
import { YesOrNo } from "./choices";
import type { PropsFor } from "./screen";
import { Sheet } from "./sheet";

export function RowMarkScreen(props: PropsFor<typeof rowMark>): ReactNode {
  return (
    <Sheet
      prompt="Is this row right?"
      lead="A right row vouches for its values, and a wrong one is left out."
      choices={<RightOrWrong {...props} />}
    >
      <Cells cells={props.subject.cells} />
    </Sheet>
  );
}

export function ValueMarkScreen(props: PropsFor<typeof valueMark>): ReactNode {
  return (
    <Sheet
      prompt="Is this value right?"
      lead="A wrong value counts against every row that holds it."
      choices={<RightOrWrong {...props} />}
    >
      <Cells cells={[props.subject]} />
    </Sheet>
  );
}

function Cells({ cells }: { cells: readonly { column: string; value: string | null }[] }): ReactNode {
  return (
    <dl className="wrap-anywhere grid grid-cols-[auto_1fr] gap-x-6 gap-y-1">
      {cells.map(({ column, value }) => (
        <Fragment key={column}>
          <dt className="text-muted">{column}</dt>
          <dd>
            <CellValue value={value} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

function RightOrWrong({ answer, onAnswer }: Pick<PropsFor<typeof rowMark>, "answer" | "onAnswer">): ReactNode {
  return <YesOrNo labels={["Right", "Wrong"]} given={answer?.right} onChoose={(right) => onAnswer({ right })} />;
}
