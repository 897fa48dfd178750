import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Digest } from "@/core/json";
import { api } from "../api";
import { IMMUTABLE } from "../grid/table-data";
import { Loaded } from "../ui/loaded";
import { NamePicker } from "../ui/name-picker";
import { Empty } from "../ui/notice";

const OPTIONS = { ...IMMUTABLE, placeholderData: keepPreviousData };

/** A result's report. If the node ran on each table of a collection, that of the table picked above it. */
export function ReportedByTable<Report>({
  result,
  children,
}: {
  result: Digest;
  children(report: Report, table: string | undefined): ReactNode;
}): ReactNode {
  const [picked, setPicked] = useState<string>();
  const names = useQuery(api.results.report.queryOptions({ result }, OPTIONS)).data?.tables ?? [];
  const table = names.find((name) => name === picked);
  const query = useQuery(api.results.report.queryOptions({ result, table }, OPTIONS));
  const shown = table ?? names[0];
  return (
    <>
      {shown !== undefined && (
        <div className="flex shrink-0 border-b px-3 py-1.5">
          <NamePicker
            label="Table"
            options={names.map((name) => ({ name, note: "" }))}
            value={shown}
            onPick={setPicked}
          />
        </div>
      )}
      <Loaded query={query}>
        {({ report }) =>
          report ? children(report as Report, shown) : <Empty>No table arrived, so there is nothing to show.</Empty>
        }
      </Loaded>
    </>
  );
}
