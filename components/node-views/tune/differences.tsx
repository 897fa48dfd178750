import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import type { CandidateReport, TuneReport } from "@/nodes/wrangle/self-tune/report";
import { api, type Outputs } from "../../api";
import { ChangedCell } from "../../evidence/changed-cell";
import { CellValue } from "../../grid/cell-value";
import { IMMUTABLE } from "../../grid/table-data";
import { Button } from "../../ui/button";
import { Select } from "../../ui/input";
import { Loaded } from "../../ui/loaded";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { Reported } from "../layout";
import type { TabProps } from "../view";
import { formatSetting } from "./figures";

const PAGE = 100;

type Diff = Outputs["tuning"]["differences"];
type Kind = "changed" | "removed" | "added";

/** Any two candidates' outputs, row by row and cell by cell. */
export function Differences({ result }: TabProps): ReactNode {
  return (
    <Reported<TuneReport> result={result}>
      {({ candidates }) => (
        <Compared key={result} result={result} candidates={candidates.filter(({ outcome }) => outcome)} />
      )}
    </Reported>
  );
}

function Compared({ result, candidates }: { result: string; candidates: readonly CandidateReport[] }): ReactNode {
  const [places, setPlaces] = useState([0, 1]);
  const [only, setOnly] = useState<Kind>();
  const [limit, setLimit] = useState(PAGE);
  const [first, second] = places.map((place) => candidates[place]);
  const input = { result, before: [...(first?.tables ?? [])], after: [...(second?.tables ?? [])], only, limit };
  const query = useQuery(
    api.tuning.differences.queryOptions(input, { ...IMMUTABLE, placeholderData: keepPreviousData }),
  );
  if (!first || !second) return <Empty>It takes two candidates to compare.</Empty>;

  const kinds: [Kind, string][] = [
    ["changed", "differ"],
    ["removed", `only in no. ${first.number}`],
    ["added", `only in no. ${second.number}`],
  ];
  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-1.5 border-b px-2">
        {["First candidate", "Second candidate"].map((label, side) => (
          <Select
            key={label}
            aria-label={label}
            className="max-w-56"
            value={places[side]}
            onChange={(event) => setPlaces(places.with(side, Number(event.target.value)))}
          >
            {candidates.map(({ number, values }, place) => (
              <option key={number} value={place}>
                No. {number}: {values.map(formatSetting).join(", ")}
              </option>
            ))}
          </Select>
        ))}
        {kinds.map(([kind, words]) => (
          <Button
            key={kind}
            variant="quiet"
            aria-pressed={only === kind}
            className="aria-pressed:bg-accent-soft aria-pressed:text-accent"
            onClick={() => setOnly(only === kind ? undefined : kind)}
          >
            {query.data?.counts[kind].toLocaleString("en-US")} {words}
          </Button>
        ))}
        <span className="ml-auto truncate text-muted text-xs">
          {first.share !== second.share
            ? "These two were tried on different samples."
            : query.data && `${count(query.data.counts.same, "row")} the same`}
        </span>
      </div>
      <Loaded query={query}>
        {({ columns, rows }) =>
          rows.length === 0 ? (
            <Empty>{only ? "There are no such rows." : "These two candidates gave the same rows."}</Empty>
          ) : (
            <Scroller>
              <DiffTable columns={columns} rows={rows} numbers={[first.number, second.number]} />
              {rows.length === limit && (
                <Button variant="quiet" className="m-1" onClick={() => setLimit(limit + PAGE)}>
                  Show more
                </Button>
              )}
            </Scroller>
          )
        }
      </Loaded>
    </>
  );
}

function DiffTable({
  columns,
  rows,
  numbers,
}: Pick<Diff, "columns" | "rows"> & { numbers: [number, number] }): ReactNode {
  return (
    <table
      aria-label="Rows that differ"
      className="whitespace-nowrap tabular-nums [&_:is(td,th)]:max-w-96 [&_:is(td,th)]:truncate [&_:is(td,th)]:border-b [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-1"
    >
      <thead className="sticky top-0 bg-surface text-left text-muted text-xs">
        <tr>
          {["In", ...columns].map((name, place) => (
            <th key={place} scope="col" className="font-medium">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ source, key, before, after }) => (
          <tr key={`${source} ${key}`} className={clsx(!after && "bg-bad-soft/50", !before && "bg-good-soft/50")}>
            <td className="text-muted">{before && after ? "both" : `No. ${numbers[before ? 0 : 1]}`}</td>
            {columns.map((name, place) => {
              const [was, is] = [(before ?? after)?.[place] ?? null, (after ?? before)?.[place] ?? null];
              return (
                <td key={name}>{was === is ? <CellValue value={is} /> : <ChangedCell before={was} after={is} />}</td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
