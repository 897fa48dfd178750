import { skipToken, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import type { ApprovalDetail, approvalQuestion } from "@/nodes/inspect/approve/questions";
import { api } from "../api";
import { Missing } from "../evidence/marked";
import { TableBrowser } from "../grid/table-browser";
import { Input } from "../ui/input";
import { YesOrNo } from "./choices";
import type { PropsFor } from "./screen";
import { Sheet } from "./sheet";

const LONGEST_NOTE = 2000;

export function ApprovalScreen({
  subject,
  detail,
  answer,
  asker,
  onAnswer,
}: PropsFor<typeof approvalQuestion>): ReactNode {
  const [note, setNote] = useState(answer?.note ?? "");
  const input = useQuery(api.inbox.input.queryOptions(asker ?? skipToken));
  return (
    <Sheet
      prompt={subject.request}
      lead={`Nothing after "${subject.gate}" runs until a person approves the table ${subject.table}.`}
      // Not Y, so that one key too many at the end of another round signs nothing off.
      choices={
        <YesOrNo
          labels={["Approve", "Refuse"]}
          keys={["P", "X"]}
          given={answer?.approved}
          onChoose={(approved) => onAnswer({ approved, note: note.trim() || undefined })}
        />
      }
    >
      <Input
        aria-label="Note"
        placeholder="A note to keep with your answer"
        maxLength={LONGEST_NOTE}
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      <div className="flex h-[max(16rem,100dvh-24rem)] overflow-hidden rounded-lg border">
        {input.data ? (
          <TableBrowser address={{ ...input.data, table: subject.table }} />
        ) : (
          detail && !input.isLoading && <FirstRows detail={detail} />
        )}
      </div>
    </Sheet>
  );
}

/** What is kept with the decision itself. */
function FirstRows({ detail: { rows, columns, preview } }: { detail: ApprovalDetail }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <section aria-label="The first rows" tabIndex={0} className="flex-1 overflow-auto">
      <table className="w-full whitespace-nowrap text-left">
        <caption className="px-3 py-2 text-left text-muted text-xs">
          The first {preview.length} of {count(rows, "row")}
        </caption>
        <thead>
          <tr>
            {columns.map(({ name }) => (
              <th key={name} scope="col" className="px-3 py-1 font-medium">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...preview.entries()].map(([position, cells]) => (
            <tr key={position} className="border-t">
              {columns.map(({ name }, index) => (
                <td key={name} className="max-w-72 truncate px-3 py-1">
                  {cells[index] ?? <Missing />}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
