import type { ReactNode } from "react";
import { count } from "@/core/words";
import type { ContactsReport } from "@/nodes/clean/standardise-contacts/report";
import { KINDS } from "@/nodes/clean/standardise-contacts/report";
import { Button } from "../../ui/button";
import { Listing } from "../../ui/listing";
import { Meter } from "../../ui/meter";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { Reported } from "../layout";
import type { TabProps } from "../view";

const COLUMNS = { Column: "w-1/3", Read: "w-40", "Kept and flagged": "" };

/** What each column was taken for, how much of it could be read, and what could not. */
export function Contacts({ result, config, onConfigure }: TabProps): ReactNode {
  const isFound = !Array.isArray(config.columns) || config.columns.length === 0;
  return (
    <Reported<ContactsReport> result={result}>
      {({ columns }) =>
        columns.length === 0 ? (
          <Empty>No column looks like contact details. If one is, name it in the settings.</Empty>
        ) : (
          <Scroller>
            <Listing label="Contact columns" columns={COLUMNS}>
              {columns.map(({ column, kind, filled, flagged, problems, parts, note }) => (
                <tr key={column} className="wrap-anywhere align-top">
                  <td>
                    <span className="font-medium">{column}</span> <span className="text-muted">{KINDS[kind]}</span>
                    <p className="text-muted text-xs">
                      {note ?? (parts.length > 0 && `Split into ${parts.join(", ")}.`)}
                    </p>
                  </td>
                  <td>
                    {(filled - flagged).toLocaleString("en-US")} of {count(filled, "cell")}
                    <Meter label="Read" share={1 - flagged / Math.max(1, filled)} className="mt-1" />
                  </td>
                  <td>
                    {problems.length === 0 && <span className="text-muted">None</span>}
                    {problems.map(({ problem, cells, example }) => (
                      <p key={problem} className="truncate">
                        {problem} ({cells.toLocaleString("en-US")}){" "}
                        <span className="text-muted">such as {example}</span>
                      </p>
                    ))}
                  </td>
                </tr>
              ))}
            </Listing>
            {isFound && (
              <p className="flex items-center gap-3 border-t px-4 py-2 text-muted">
                These columns were found by their names and contents.
                <Button
                  onClick={() => onConfigure({ columns: columns.map(({ column, kind }) => ({ column, holds: kind })) })}
                >
                  Copy them to the settings
                </Button>
              </p>
            )}
          </Scroller>
        )
      }
    </Reported>
  );
}
