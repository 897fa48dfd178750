import { useQuery } from "@tanstack/react-query";
import { Fragment, type ReactNode } from "react";
import type { CellOrigin, WrangleReport } from "@/nodes/wrangle/trace-wrangling/report";
import { api } from "../../api";
import { CellValue } from "../../grid/cell-value";
import { IMMUTABLE } from "../../grid/table-data";
import { Loaded } from "../../ui/loaded";
import { Reported } from "../layout";
import type { CellProps } from "../view";
import { Marks } from "./marks";

/** Where a wrangled cell came from, and the buttons that mark it. */
export function WrangledCell(props: CellProps): ReactNode {
  const { result, identity, column, row } = props;
  const record = { source: row.get("_source") ?? "", key: row.get("_key") ?? "" };
  const query = useQuery(api.inspect.wrangledCell.queryOptions({ result, column, ...record }, IMMUTABLE));
  const level = identity.slice(0, identity.lastIndexOf("/") + 1);
  return (
    <>
      <Reported<WrangleReport> result={result}>
        {({ selection }) => <Marks {...props} identity={level + selection} />}
      </Reported>
      <Loaded query={query}>{(origin) => origin && <Origin {...origin} />}</Loaded>
    </>
  );
}

function Origin({
  mapping,
  from_source,
  from_key,
  from_column,
  original,
  transformation,
  repair,
}: CellOrigin): ReactNode {
  const facts: Record<string, ReactNode> = {
    Source:
      from_column === null ? (
        "None has this column"
      ) : (
        <>
          {from_column} of {from_source} <span className="text-muted text-xs">{from_key}</span>
        </>
      ),
    "As read": (transformation || repair) && <CellValue value={original} />,
    Transformation: transformation,
    Mapping: mapping,
    Repair: repair,
  };
  return (
    <dl
      aria-label="Provenance"
      className="wrap-anywhere grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-1 border-t pt-2.5"
    >
      {Object.entries(facts)
        .filter(([, fact]) => fact)
        .map(([name, fact]) => (
          <Fragment key={name}>
            <dt className="text-muted">{name}</dt>
            <dd>{fact}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
